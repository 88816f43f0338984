package dev.surety.cli.evidence;

import dev.surety.base.Secrets;
import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Invocation;
import dev.surety.cli.Style;
import dev.surety.cli.Terminal;
import dev.surety.cli.Usage;
import dev.surety.ledger.Refusal;
import java.util.Map;

/// Gives a command's [Refusal] the exit status of a refusal, where other errors have that of a
/// fault.
record Refusing(Command command) implements Command {
  @Override
  public Usage usage() {
    return command.usage();
  }

  @Override
  public Exit run(Invocation call) {
    try {
      return command.run(call);
    } catch (Refusal refusal) {
      var message = Secrets.redact(String.valueOf(refusal.getMessage()));
      var hint = Secrets.redact(refusal.hint());
      call.print(Map.of("refused", message, "hint", hint), _ -> {});
      call.out().flush();
      call.err().write(Style.RED, "refused: ").line(Terminal.oneLine(message));
      call.err().write(Style.DIM, "hint: ").line(hint);
      return Exit.REFUSED;
    }
  }
}
