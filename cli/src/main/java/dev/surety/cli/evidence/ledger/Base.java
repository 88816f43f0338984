package dev.surety.cli.evidence.ledger;

import dev.surety.cli.Invocation;
import dev.surety.config.Config;
import dev.surety.config.VerifySettings;
import dev.surety.git.Commit;
import dev.surety.git.DefaultBranch;
import dev.surety.git.Repository;
import dev.surety.ledger.Signers;
import dev.surety.verify.Verifier;
import java.util.Optional;

/// What judges evidence in a clone: the settings and signers on the default branch, never those of
/// the work in hand. Without a default branch, `HEAD` stands in.
public record Base(Config config, Signers signers) {
  public static Base of(Invocation call) {
    var repository = call.repository();
    var commit =
        DefaultBranch.find(repository, call.config().get(VerifySettings.DEFAULT_BRANCH))
            .flatMap(branch ->
                branch.tips().stream().reduce((one, other) -> later(repository, one, other)))
            .or(() -> repository.findCommit("HEAD"));
    var config = call.configOverride().orElseGet(() -> Verifier.configOf(repository, commit));
    return new Base(
        config, Signers.of(commit.map(repository::tree).orElseGet(repository::emptyTree), config));
  }

  private static Commit later(Repository repository, Commit one, Commit other) {
    return repository.mergeBase(one.id(), other.id()).equals(Optional.of(other.id())) ? one : other;
  }
}
