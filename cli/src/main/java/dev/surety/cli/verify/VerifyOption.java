package dev.surety.cli.verify;

import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.git.Repository;
import dev.surety.rules.Claim;
import dev.surety.verify.Judgement;
import dev.surety.verify.Submission;
import java.util.List;
import java.util.Optional;

/// Further evidence that `verify` gathers when its flags are given.
interface VerifyOption {
  List<Flag> flags();

  /// The work and claim to judge, if this option names them itself. `repository` may be written to.
  default Optional<Offer> offer(Invocation call, Repository repository) {
    return Optional.empty();
  }

  /// Adds to or settles the rules' findings. Called only when one of [#flags] was given.
  Judgement refine(Invocation call, Judgement judgement);

  record Offer(Submission submission, Claim claim) {}
}
