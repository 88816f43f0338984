package dev.surety.testrun.suite;

import dev.surety.base.Host;
import dev.surety.base.Secrets;
import dev.surety.process.Program;
import dev.surety.sandbox.Confinement;
import dev.surety.sandbox.Layer;
import dev.surety.sandbox.Shell;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Collects what a set-up or a test run is given: variables, paths, and shell lines to run first.
public final class Provision {
  private static final Pattern MENTIONED_VARIABLE = Pattern.compile("\\$\\{(?:env\\.)?(\\w+)");
  private static final Pattern MENTIONED_PATH =
      Pattern.compile("(?:^|[\\s=>\"',]|file://)(/[^/\\s<\"',][^\\s<\"',]*)");

  private static final Pattern SECRET_NAME = Pattern.compile("(?i)token|secret|passw|key$|auth");

  private static final Pattern URL_LOGIN = Pattern.compile("://[^/\\s@]{1,500}@");

  /// Generous, since a setting that is withheld costs less than one that leaks. Some registries
  /// take their token as a part of the address.
  private static final Pattern MAY_HOLD_CREDENTIAL =
      Pattern.compile(
          "(?i)token|secret|pass|key|auth|credential|header|client.?cert|\\$\\{|"
              + URL_LOGIN
              + "|://\\S{1,500}[/=?](?=[\\w-]{0,100}\\d)[\\w-]{16}");

  private final Host host;
  private final Reach reach;
  private final List<Path> secluded;
  private final Map<String, String> variables = new TreeMap<>();
  private final List<String> prelude = new ArrayList<>();
  private final List<Path> litter = new ArrayList<>();
  private Confinement confinement;

  /// Hides `secluded`: nothing added later can show one of them whole.
  public Provision(Host host, Path writable, List<Path> secluded, Reach reach) {
    this.host = host;
    this.reach = reach;
    this.secluded = Stream.concat(secluded.stream(), Stream.of(host.home())).toList();
    confinement = Confinement.of(writable).hiding(secluded);
  }

  public Reach reach() {
    return reach;
  }

  public void set(String name, Object value) {
    variables.put(name, value.toString());
  }

  /// Sets a variable of the user's settings. A search path goes in front of ours, and is shown.
  public void setForUser(String name, String value) {
    var ours = variables.get(name);
    boolean searched = List.of("PATH", "PYTHONPATH", "NODE_PATH").contains(name);
    set(name, searched && ours != null ? value + ":" + ours : value);
    if (searched) {
      pathsIn(value.replace(':', ' ')).forEach(this::read);
    }
  }

  /// Shows the programs that a shell line of the user's names by their whole path.
  public void showProgramsIn(String command) {
    pathsIn(command)
        .filter(path -> Files.isRegularFile(path) && Files.isExecutable(path))
        .forEach(path -> confinement = confinement.running(path));
  }

  /// Takes the values of the secret variables that were passed on out of `text`.
  public String conceal(String text) {
    var concealed = text;
    for (var variable : variables.entrySet()) {
      if (variable.getValue().length() >= 8 && SECRET_NAME.matcher(variable.getKey()).find()) {
        concealed = concealed.replace(variable.getValue(), "[redacted]");
      }
    }
    return concealed;
  }

  public void putOnPath(Path folder) {
    set(
        "PATH",
        folder
            + ":"
            + variables.getOrDefault("PATH", host.variable("PATH").orElse("/usr/bin:/bin")));
  }

  public void read(Path path) {
    if (secluded.stream().noneMatch(folder -> folder.startsWith(path))) {
      confinement = confinement.reading(path);
    }
  }

  public void hide(Path path) {
    confinement = confinement.hiding(path);
  }

  public void write(Path path) {
    confinement = confinement.writing(path);
  }

  /// Shows a throwaway copy of `source` at `target`, if there is such a folder.
  public void layer(Path source, Path target) {
    try {
      if (Files.isDirectory(source)) {
        confinement = confinement.layering(List.of(new Layer(source.toRealPath(), target)));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void runFirst(String line) {
    prelude.add(line);
  }

  /// Shows settings from the home directory, with the variables and files that they mention.
  public void lendSettings(String... names) {
    Stream.of(names).map(host.home()::resolve).filter(this::mayLend).forEach(this::lend);
  }

  /// Lends settings to a tool that looks for them in its own `home`, for the length of the command.
  public void linkSettings(Path home, Path usersHome, String... names) {
    runFirst("mkdir -p " + Shell.quote(home));
    for (var name : names) {
      var file = usersHome.resolve(name);
      if (Files.exists(file) && mayLend(file)) {
        lend(file);
        runFirst(Shell.line(List.of("ln", "-sf", file, home)));
        deleteAfterwards(home.resolve(name));
      }
    }
  }

  public void deleteAfterwards(Path path) {
    litter.add(path);
    runFirst("trap " + Shell.quote("rm -rf " + Shell.line(litter)) + " EXIT");
  }

  /// Passes on the user's variables whose names match, with the files that they mention.
  public void lendVariables(String pattern) {
    var names = Pattern.compile(pattern);
    host.environment()
        .forEach((name, value) -> {
          if (names.matcher(name).matches() && mayLend(name + "=" + value)) {
            variables.putIfAbsent(name, value);
            pathsIn(value).filter(this::mayLend).forEach(this::read);
          }
        });
  }

  private void lend(Path settings) {
    read(settings);
    var text = Ecosystem.settings(settings);
    MENTIONED_VARIABLE.matcher(text).results().forEach(found -> lendVariables(found.group(1)));
    pathsIn(text).filter(this::mayLend).forEach(this::read);
  }

  private boolean mayLend(Path path) {
    if (reach == Reach.TRUSTED) {
      return true;
    }
    var text = Ecosystem.settings(path);
    boolean isPublic = text.contains("-----BEGIN CERTIFICATE") && !text.contains("PRIVATE KEY");
    // A binary file, such as a key store, cannot be told from a secret.
    return Files.isRegularFile(path) && (isPublic || (text.indexOf(0) < 0 && mayLend(text)));
  }

  private boolean mayLend(String text) {
    return reach == Reach.TRUSTED
        || !(MAY_HOLD_CREDENTIAL.matcher(text).find() || !Secrets.find(text).isEmpty());
  }

  public Map<String, String> variables() {
    return Map.copyOf(variables);
  }

  public Confinement confinement() {
    return confinement.passing(variables.keySet());
  }

  /// `command` after the lines that must run first, with all output in one stream.
  public Program program(String command, Path directory, Duration deadline) {
    var environment = new HashMap<>(host.environment());
    if (reach != Reach.TRUSTED) {
      // The sandbox lets a proxy's address through, and its password with it.
      environment.values().removeIf(URL_LOGIN.asPredicate());
    }
    environment.putAll(variables);
    var script = "exec 2>&1\n" + String.join("\n", prelude) + "\n" + command;
    var shell =
        host.find("bash").isPresent() ? List.of("bash", "--noprofile", "--norc") : List.of("sh");
    return Program.of(host, shell)
        .with(List.of("-c", script))
        .withEnvironment(environment)
        .in(directory)
        .withDeadline(deadline)
        .withOutputLimit(1 << 20);
  }

  public List<String> prelude() {
    return List.copyOf(prelude);
  }

  /// Shows what a shell line of the user's names.
  public void lendPathsIn(String command) {
    pathsIn(command).filter(path -> Files.isDirectory(path) || mayLend(path)).forEach(this::read);
  }

  private static Stream<Path> pathsIn(String text) {
    return MENTIONED_PATH.matcher(text).results().map(found -> Path.of(found.group(1)).normalize());
  }
}
