package dev.surety.cli;

import dev.surety.base.Host;
import dev.surety.base.Parallel;
import dev.surety.cli.gate.hook.Hook;
import dev.surety.cli.gate.hook.HookCommands;
import dev.surety.process.Running;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.SequenceInputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/// The process's entry point.
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    if (Boolean.getBoolean("surety.unpack")) {
      NativeLibraries.extract();
      return;
    }
    var rehearsed = System.getProperty("surety.rehearse", "");
    if (!rehearsed.isEmpty()) {
      Rehearsal.perform(rehearsed);
    }
    HeapTrimmer.start();
    var host = Host.current();
    var session =
        new Session(
            host,
            Path.of("").toAbsolutePath(),
            rehearsed.equals("hook")
                ? new SequenceInputStream(HookCommands.rehearsedCall(), System.in)
                : System.in,
            terminal(host, FileDescriptor.out, "1"),
            terminal(host, FileDescriptor.err, "2").unbuffered());
    var words = List.of(arguments);
    var hook = Hook.installedAs(session, words);
    if (hook.isEmpty()) {
      // The first child process makes the JVM search the jar for a logger. Another core can do that
      // meanwhile.
      var _ = Parallel.start(() -> System.getLogger("java.lang.ProcessBuilder"));
    }
    var exit = hook.isPresent() ? hook.get().answer() : Surety.run(session, words);
    if (System.getProperty("tree-sitter-lib") == null) {
      // The libraries unpacked themselves, and delete their files in shutdown hooks.
      System.exit(exit.code());
    }
    // System.exit searches the jar for a logger, which would add a tenth to a short command.
    Running.endAll();
    Runtime.getRuntime().halt(exit.code());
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
