package dev.surety.cli.work;

import dev.surety.base.UserError;
import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Invocation;
import dev.surety.cli.Terminal;
import dev.surety.cli.Usage;
import dev.surety.patrol.Pauses;

/// `surety pause lift`.
final class PauseLift implements Command {
  @Override
  public Usage usage() {
    return new Usage(
        "pause lift", "BACKEND", "End a back end's pauses now.", "surety pause lift claude");
  }

  @Override
  public Exit run(Invocation call) {
    var backend = call.operands().getFirst();
    var lifted = new Pauses(call.store(), call.host().clock()).lift(backend);
    if (lifted.isEmpty()) {
      throw new UserError(
          backend + " is not paused", "`surety pause list` names the back ends that are.");
    }
    call.print(lifted, out -> out.line(Terminal.oneLine(backend) + " may work again."));
    return Exit.OK;
  }
}
