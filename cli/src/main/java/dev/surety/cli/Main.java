package dev.surety.cli;

import dev.surety.base.Host;
import dev.surety.cli.gate.hook.Hook;
import dev.surety.cli.gate.hook.HookCommands;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/// The process's entry point.
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    var rehearsed = System.getProperty("surety.rehearse", "");
    if (rehearsed.equals("commands")) {
      Rehearsal.perform();
      return;
    }
    var host = Host.current();
    var session =
        new Session(
            host,
            Path.of("").toAbsolutePath(),
            System.in,
            terminal(host, FileDescriptor.out, "1"),
            terminal(host, FileDescriptor.err, "2").unbuffered());
    if (rehearsed.equals("hook")) {
      HookCommands.rehearseToolCalls(session);
      return;
    }
    var words = List.of(arguments);
    System.exit(
        Hook.installedAs(session, words)
            .map(Hook::answer)
            .orElseGet(() -> Surety.run(session, words))
            .code());
  }

  /// Java cannot ask about one stream alone, so the launcher lists those that are terminals.
  private static Terminal terminal(Host host, FileDescriptor stream, String number) {
    boolean interactive =
        System.getProperty("surety.terminals", "").contains(number)
            && !host.variable("TERM").equals(Optional.of("dumb"));
    return new Terminal(
        new FileOutputStream(stream),
        interactive,
        interactive && host.variable("NO_COLOR").isEmpty());
  }
}
