package dev.surety.cli.gate.hook;

import dev.surety.base.Secrets;
import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Invocation;
import dev.surety.cli.Style;
import dev.surety.cli.Terminal;
import dev.surety.cli.Usage;
import dev.surety.gate.guard.Caller;
import dev.surety.gate.guard.CommandReader;
import dev.surety.gate.guard.Guard;
import dev.surety.gate.guard.Ruling;
import dev.surety.gate.guard.shell.Call;
import java.util.List;

/// `surety gate explain`.
final class ExplainGuardCommand implements Command {
  private record Explanation(boolean allowed, List<String> commands, List<Ruling> rulings) {}

  @Override
  public Usage usage() {
    return new Usage(
        "gate explain",
        "COMMAND",
        "Show what the guard makes of a shell command, without running it.",
        "surety gate explain 'gh pr merge 7 --squash'");
  }

  @Override
  public Exit run(Invocation call) {
    var reading =
        CommandReader.read(call.operands().getFirst(), call.directory(), call.host().home());
    var guard =
        new Guard(
            call.host(),
            call.directory(),
            call.configOverride(),
            new Caller("explain", "", false),
            Guard.Mode.EXPLAIN);
    var rulings = guard.judge(reading.acts());
    var commands =
        reading.calls().stream().map(Call::typed).map(Secrets::redact).distinct().toList();
    var explanation = new Explanation(Ruling.allAllow(rulings), commands, rulings);
    call.print(explanation, out -> write(explanation, out));
    return explanation.allowed() ? Exit.OK : Exit.REFUSED;
  }

  private static void write(Explanation explanation, Terminal out) {
    out.line(
        explanation.commands().isEmpty()
            ? "It starts no program."
            : explanation.commands().stream().anyMatch(command -> command.contains("…"))
                ? "It could start (… is known only at run time):"
                : "It could start:");
    explanation.commands().forEach(command -> out.line("  " + Terminal.oneLine(command)));
    if (explanation.rulings().isEmpty()) {
      out.write(Style.GREEN, "Passes").line(": nothing in it merges, so no forge is asked.");
    }
    for (var ruling : explanation.rulings()) {
      out.write(
          ruling.allowed() ? Style.GREEN : Style.RED, ruling.allowed() ? "Passes" : "Refused");
      out.line(": it " + Terminal.oneLine(ruling.act()) + ".");
      ruling.reasons().forEach(reason -> out.line("  " + Terminal.oneLine(reason)));
    }
  }
}
