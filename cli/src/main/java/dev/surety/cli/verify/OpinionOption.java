package dev.surety.cli.verify;

import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.verify.Judgement;
import java.util.List;

final class OpinionOption implements VerifyOption {
  @Override
  public List<Flag> flags() {
    return List.of();
  }

  @Override
  public Judgement refine(Invocation call, Judgement judgement) {
    return judgement;
  }
}
