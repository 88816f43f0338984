package dev.surety.cli.work;

import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Invocation;
import dev.surety.cli.Terminal;
import dev.surety.cli.Usage;
import dev.surety.patrol.Pauses;

/// `surety pause list`.
final class PauseList implements Command {
  @Override
  public Usage usage() {
    return new Usage(
        "pause list",
        "",
        "Show the back ends that are paused, why, and until when.",
        "surety pause list");
  }

  @Override
  public Exit run(Invocation call) {
    var pauses = new Pauses(call.store(), call.host().clock()).current();
    call.print(
        pauses,
        out -> {
          pauses.forEach(pause -> out.line(Terminal.oneLine(pause.describe())));
          out.line(
              pauses.isEmpty()
                  ? "No back end is paused."
                  : "End one early with `surety pause lift BACKEND`.");
        });
    return Exit.OK;
  }
}
