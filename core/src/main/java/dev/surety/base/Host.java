package dev.surety.base;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/// What Surety takes from the machine it runs on. Passed in, so that tests can set each part.
public record Host(Map<String, String> environment, Clock clock) {
  /// The launcher parks variables that it must change for the JVM under this prefix.
  private static final String SAVED = "SURETY_SAVED_";

  public Host {
    environment = Map.copyOf(environment);
  }

  /// This process's surroundings, as the user set them.
  public static Host current() {
    var environment = new HashMap<>(System.getenv());
    for (var variable : System.getenv().entrySet()) {
      if (variable.getKey().startsWith(SAVED)) {
        environment.remove(variable.getKey());
        var name = variable.getKey().substring(SAVED.length());
        if (variable.getValue().isEmpty()) {
          environment.remove(name);
        } else {
          environment.put(name, variable.getValue());
        }
      }
    }
    return new Host(environment, Clock.systemUTC());
  }

  /// The variable's value, unless it is unset or empty.
  public Optional<String> variable(String name) {
    return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
  }

  public Path home() {
    return Path.of(variable("HOME").orElse(System.getProperty("user.home")));
  }

  /// The folder that a tool's variable names, or else its usual one in the home directory.
  public Path folder(String variable, String inHome) {
    return variable(variable).map(Path::of).orElse(home().resolve(inHome));
  }

  /// Where workspaces and everything rebuildable live.
  public Path cache() {
    return variable("XDG_CACHE_HOME")
        .map(Path::of)
        .filter(Path::isAbsolute)
        .orElse(home().resolve(".cache"))
        .resolve("surety");
  }

  /// Looks a program up on the `PATH`. Relative entries are left out: they would find programs in
  /// the repository being judged.
  public Optional<Path> find(String program) {
    for (var folder : variable("PATH").orElse("/usr/bin:/bin").split(":", -1)) {
      var candidate = Path.of(folder, program);
      if (candidate.isAbsolute()
          && Files.isExecutable(candidate)
          && !Files.isDirectory(candidate)) {
        return Optional.of(candidate);
      }
    }
    return Optional.empty();
  }
}
