package dev.surety.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.base.Disk;
import dev.surety.base.Host;
import dev.surety.base.Secrets;
import dev.surety.base.UserError;
import dev.surety.process.Finished;
import dev.surety.process.Program;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/// Starts git so that reading a repository runs nothing from it, whatever the user's settings are.
public final class Git {
  private static final List<String> SAFE =
      List.of(
          "git",
          "--no-pager",
          "--no-replace-objects",
          "--no-optional-locks",
          "--literal-pathspecs",
          "-c",
          "core.fsmonitor=false",
          "-c",
          "core.hooksPath=/dev/null",
          "-c",
          "core.quotePath=false",
          "-c",
          "core.splitIndex=false",
          "-c",
          "core.untrackedCache=false",
          "-c",
          "color.ui=false",
          "-c",
          "gc.auto=0",
          "-c",
          "maintenance.auto=false");

  /// Set by git for its hooks, these would point our commands at another repository or index.
  private static final List<String> LOCATING =
      List.of(
          "GIT_DIR",
          "GIT_WORK_TREE",
          "GIT_INDEX_FILE",
          "GIT_COMMON_DIR",
          "GIT_PREFIX",
          "GIT_OBJECT_DIRECTORY",
          "GIT_ALTERNATE_OBJECT_DIRECTORIES",
          "GIT_GLOB_PATHSPECS",
          "GIT_ICASE_PATHSPECS",
          "GIT_NOGLOB_PATHSPECS");

  private final Program base;

  private Git(Program base) {
    this.base = base;
  }

  public static Git in(Host host, Path directory) {
    var environment = new HashMap<>(host.environment());
    LOCATING.forEach(environment::remove);
    environment.put("LC_ALL", "C");
    environment.put("GIT_TERMINAL_PROMPT", "0");
    return new Git(
        Program.of(host, SAFE)
            .withEnvironment(environment)
            .in(directory)
            .withDeadline(Duration.ofMinutes(10)));
  }

  public Git withVariable(String name, String value) {
    return new Git(base.withVariable(name, value));
  }

  /// Adds options that go before the subcommand, such as `-c key=value`.
  public Git withOptions(String... options) {
    return new Git(base.with(List.of(options)));
  }

  public Program program(List<String> arguments) {
    return base.with(arguments);
  }

  /// Standard output without its last line break. A failure is a [UserError].
  public String run(String... arguments) {
    return run(List.of(arguments), "");
  }

  public String run(List<String> arguments, String input) {
    return output(arguments, program(arguments).run(input.getBytes(UTF_8)));
  }

  /// For commands that answer "no" with exit status 1, such as `merge-base` and `config --get`.
  public Optional<String> ask(String... arguments) {
    var all = List.of(arguments);
    var finished = program(all).run();
    return finished.exitCode() == 1 ? Optional.empty() : Optional.of(output(all, finished));
  }

  /// Splits the output of a command that was given `-z`.
  public static List<String> fields(String output) {
    var fields = Arrays.asList(output.split("\0", -1));
    return fields.getLast().isEmpty() ? fields.subList(0, fields.size() - 1) : fields;
  }

  private String output(List<String> arguments, Finished finished) {
    if (!finished.succeeded() || finished.stdout().wasCut()) {
      throw new UserError(
          "git " + arguments.getFirst() + " failed: " + reason(finished),
          Disk.saysFull(finished.stderr().text())
                  || Disk.isFull(Objects.requireNonNull(base.directory()))
              ? Disk.MAKE_ROOM
              : "Check that `git status` and `git fsck` work in this repository.");
    }
    var text = finished.stdout().text();
    return text.endsWith("\n") ? text.substring(0, text.length() - 1) : text;
  }

  static String reason(Finished finished) {
    if (finished.timedOut()) {
      return "it did not finish in time";
    }
    if (finished.stdout().wasCut()) {
      return "its output is larger than 256 MB";
    }
    var lines = finished.stderr().text().lines().toList();
    return lines.stream()
        .filter(line -> line.startsWith("fatal: ") || line.startsWith("error: "))
        .map(line -> line.substring("fatal: ".length()))
        .findFirst()
        .or(() -> lines.stream().findFirst())
        .map(Secrets::redact)
        .orElse("exit status " + finished.exitCode());
  }
}
