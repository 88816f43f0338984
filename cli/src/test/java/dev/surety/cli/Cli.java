package dev.surety.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.base.Host;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Transcript;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;

/// Runs `surety` in this JVM, as if started in a test's repository.
public final class Cli {
  private Cli() {}

  public static Transcript surety(TestRepository repository, String... arguments) {
    return suretyWithInput(repository, "", arguments);
  }

  public static Transcript suretyWithInput(
      TestRepository repository, String input, String... arguments) {
    return run(repository, Clock.systemUTC(), input, false, arguments);
  }

  /// On a machine whose clock is `clock`.
  public static Transcript at(Clock clock, TestRepository repository, String... arguments) {
    return run(repository, clock, "", false, arguments);
  }

  /// As if its output were a terminal, at which someone types `input`.
  public static Transcript onTerminal(
      TestRepository repository, String input, String... arguments) {
    return run(repository, Clock.systemUTC(), input, true, arguments);
  }

  private static Transcript run(
      TestRepository repository,
      Clock clock,
      String input,
      boolean interactive,
      String... arguments) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    var session =
        new Session(
            new Host(repository.environment(), clock),
            repository.root(),
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            new Terminal(out, interactive, false),
            new Terminal(err, false, false));
    var exit = Surety.run(session, List.of(arguments));
    return new Transcript(exit.code(), out.toString(UTF_8), err.toString(UTF_8));
  }

  /// The command line that starts `surety` as a process of its own, from the compiled classes.
  public static List<String> asProcess() {
    var java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return List.of(
        java,
        "-XX:+UseSerialGC",
        "-XX:TieredStopAtLevel=1",
        "--enable-native-access=ALL-UNNAMED",
        "-cp",
        System.getProperty("java.class.path"),
        Main.class.getName());
  }
}
