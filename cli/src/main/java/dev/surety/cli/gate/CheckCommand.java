package dev.surety.cli.gate;

import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Invocation;
import dev.surety.cli.Usage;

/// `surety gate check`.
final class CheckCommand implements Command {
  @Override
  public Usage usage() {
    return new Usage(
        "gate check",
        "PR",
        "Decide whether a request may merge at its current head.",
        "surety gate check 7 --post",
        Deciding.POST,
        Deciding.WAIT,
        Deciding.TIMEOUT,
        Deciding.HEAD,
        NamedRequest.REPO);
  }

  @Override
  public Exit run(Invocation call) {
    var deciding = new Deciding(call);
    var decision = deciding.gate().record(deciding.decide());
    call.print(decision, out -> DecisionText.write(decision, out));
    deciding.postIfAsked(decision);
    // A CI job's clone, and the record in it, is gone when the job ends.
    if (!decision.base().isEmpty()
        && (call.has(Deciding.POST) || call.host().variable("CI").isPresent())) {
      Deciding.share(call, deciding.gate(), decision);
    }
    return Deciding.exit(decision);
  }
}
