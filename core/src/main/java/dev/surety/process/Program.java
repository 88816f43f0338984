package dev.surety.process;

import dev.surety.base.Host;
import dev.surety.base.UserError;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A child process, described. It always has a deadline, and its descendants end with it.
///
/// `outputLimit` bounds the bytes kept of each stream; the rest is read and dropped.
public record Program(
    List<String> arguments,
    Map<String, String> environment,
    @Nullable Path directory,
    Duration deadline,
    int outputLimit) {

  public Program {
    arguments = List.copyOf(arguments);
    environment = Map.copyOf(environment);
  }

  /// A program from the host's `PATH`, with the host's environment and two minutes to finish.
  public static Program of(Host host, List<String> arguments) {
    var name = arguments.getFirst();
    var resolved = new ArrayList<>(arguments);
    if (!name.contains("/")) {
      var found =
          host.find(name)
              .orElseThrow(
                  () -> new UserError(name + " was not found", "Install it, or add it to PATH."));
      resolved.set(0, found.toString());
    }
    return new Program(resolved, host.environment(), null, Duration.ofMinutes(2), 256 << 20);
  }

  public static Program of(Host host, String... arguments) {
    return of(host, List.of(arguments));
  }

  public Program in(Path folder) {
    return new Program(arguments, environment, folder, deadline, outputLimit);
  }

  /// Appends arguments.
  public Program with(List<String> more) {
    var all = new ArrayList<>(arguments);
    all.addAll(more);
    return new Program(all, environment, directory, deadline, outputLimit);
  }

  /// Replaces the whole environment.
  public Program withEnvironment(Map<String, String> variables) {
    return new Program(arguments, variables, directory, deadline, outputLimit);
  }

  public Program withVariable(String name, String value) {
    var variables = new HashMap<>(environment);
    variables.put(name, value);
    return withEnvironment(variables);
  }

  public Program withDeadline(Duration limit) {
    return new Program(arguments, environment, directory, limit, outputLimit);
  }

  public Program withOutputLimit(int bytes) {
    return new Program(arguments, environment, directory, deadline, bytes);
  }

  public Finished run() {
    return run(new byte[0]);
  }

  public Finished run(byte[] input) {
    try (var running = start()) {
      running.send(input);
      return running.await();
    }
  }

  /// Starts the program for a caller that talks to it or reads it as it goes.
  public Running start() {
    var builder = new ProcessBuilder(arguments);
    builder.directory(directory == null ? null : directory.toFile());
    builder.environment().clear();
    builder.environment().putAll(environment);
    try {
      return new Running(builder.start(), deadline, outputLimit);
    } catch (IOException e) {
      throw new UserError(
          "Could not start " + arguments.getFirst() + ": " + e.getMessage(),
          "Check that it is installed and executable.",
          e);
    }
  }
}
