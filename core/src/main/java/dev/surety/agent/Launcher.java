package dev.surety.agent;

import dev.surety.agent.backend.Account;
import dev.surety.agent.backend.Backends;
import dev.surety.agent.backend.CommandBackend;
import dev.surety.base.Host;
import dev.surety.base.Parallel;
import dev.surety.base.UserError;
import dev.surety.git.Repository;
import dev.surety.process.Program;
import dev.surety.sandbox.Confined;
import dev.surety.sandbox.Confinement;
import dev.surety.sandbox.Network;
import dev.surety.sandbox.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Turns an agent's command into a program, with what that program may touch.
final class Launcher {
  private static final Pattern VERSION = Pattern.compile("\\d+\\.\\d+\\.\\d+[\\w.+-]*");

  private final Host host;
  private final Sandbox sandbox;
  private final Map<List<Object>, Future<Optional<String>>> versions = new ConcurrentHashMap<>();
  private boolean filtersHosts;

  Launcher(Host host, Sandbox sandbox) {
    this.host = host;
    this.sandbox = sandbox;
  }

  Sandbox sandbox() {
    return sandbox;
  }

  /// The agent's command with its program found. A relative program or script is the workspace's
  /// own where `base` has it, and otherwise the checkout's.
  List<String> command(Agent agent, Path checkout, Predicate<String> inWorkspace) {
    var command = new ArrayList<>(agent.command());
    boolean isCli = !agent.backend().equals(CommandBackend.ID);
    for (int i = 0; i < Math.min(2, command.size()); i++) {
      var word = command.get(i).replaceFirst("^~/", Matcher.quoteReplacement(host.home() + "/"));
      var file = asPath(word).map(checkout::resolve).filter(Files::isRegularFile);
      boolean isPath = i > 0 || word.contains("/");
      if (isPath && !isCli && inWorkspace.test(word.replaceFirst("^\\./", ""))) {
        continue;
      }
      var found = isPath ? file : agent.on(host).find(word);
      if (i == 0 && found.filter(Files::isExecutable).isEmpty()) {
        var install = Backends.of(agent).installation();
        throw new UserError(
            "The agent "
                + agent.name()
                + " needs "
                + word
                + ", which is not installed or not executable",
            isCli
                ? "Run `" + install + "`, or set the agent's `executable`."
                : "Correct the agent's `command`.");
      }
      command.set(i, found.map(Path::toString).orElse(command.get(i)));
    }
    return command;
  }

  /// Refuses when the agent's network cannot be held to its hosts.
  Network network(Agent agent, Account account) {
    if (agent.hasOpenNetwork()) {
      return Network.OPEN;
    }
    var hosts =
        Stream.concat(account.hosts().stream(), agent.network().stream()).distinct().toList();
    if (hosts.isEmpty()) {
      return Network.LOOPBACK;
    }
    requireHostFilter(agent);
    return new Network.Hosts(hosts);
  }

  private synchronized void requireHostFilter(Agent agent) {
    if (!filtersHosts
        && sandbox.isolates()
        && Sandbox.probeHostFilter(host) instanceof Sandbox.Probe.Refused(var cause, var remedy)) {
      throw new UserError(
          "The network of " + agent.name() + " cannot be limited: " + cause,
          remedy
              + " To let it reach any host instead, set network = \"open\" in its [agents] table.");
    }
    filtersHosts = true;
  }

  /// The workspace's folders and nothing else of Surety's, the repository's or any CLI's. The files
  /// that `named` mentions stay readable, such as a script or a certificate.
  Confinement confinement(Workspace workspace, List<Path> repository, Collection<String> named) {
    var hidden = new ArrayList<>(repository);
    hidden.add(host.cache());
    for (var variable : List.of("CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME")) {
      host.variable(variable).map(Path::of).ifPresent(hidden::add);
    }
    host.variable("XDG_DATA_HOME").ifPresent(folder -> hidden.add(Path.of(folder, "opencode")));
    var files =
        named.stream()
            .flatMap(word -> asPath(word).stream())
            .filter(Path::isAbsolute)
            .filter(Files::isRegularFile);
    return Confinement.of(workspace.home())
        .writing(workspace.temporary(), workspace.outbox())
        .reading(workspace.files())
        .reading(files.toList())
        .hiding(hidden);
  }

  /// What a command needs besides the files that it names: the folders that it names, and those
  /// that its scripts are in. Nothing here uncovers the home or a hidden folder.
  List<Path> surroundings(List<String> words, List<Path> hidden) {
    var shared =
        Stream.of(
                "/tmp",
                "/var/tmp",
                "/run",
                System.getProperty("java.io.tmpdir"),
                System.getProperty("user.home"))
            .map(Path::of)
            .toList();
    var home = real(host.home());
    return words.stream()
        .flatMap(word -> asPath(word).stream())
        .filter(path -> path.isAbsolute() && Files.exists(path))
        .map(Launcher::real)
        .map(path -> Files.isDirectory(path) ? path : Objects.requireNonNull(path.getParent()))
        .filter(folder ->
            !folder.equals(home) && shared.stream().map(Launcher::real).noneMatch(folder::equals))
        .filter(folder -> hidden.stream().map(Launcher::real).noneMatch(folder::startsWith))
        .toList();
  }

  /// Starts `command` with only `variables` and the host's harmless ones.
  Confined confine(
      List<String> command,
      Workspace workspace,
      Map<String, String> variables,
      Confinement confinement,
      Duration deadline) {
    var environment = new HashMap<>(host.environment());
    environment.put("HOME", workspace.home().toString());
    environment.put("TMPDIR", workspace.temporary().toString());
    environment.putAll(variables);
    var arguments = new ArrayList<>(command);
    arguments.set(0, workspace.files().resolve(command.getFirst()).toString());
    var program = new Program(arguments, environment, workspace.files(), deadline, 1 << 20);
    return sandbox.confine(program, confinement.passing(variables.keySet()));
  }

  /// What a CLI says its version is. It is asked once, in the background and with no network.
  Future<Optional<String>> version(Agent agent, String executable) {
    if (agent.backend().equals(CommandBackend.ID)) {
      return CompletableFuture.completedFuture(Optional.empty());
    }
    var file = real(Path.of(executable));
    return versions.computeIfAbsent(
        List.of(file, file.toFile().lastModified()),
        _ -> Parallel.start(() -> askVersion(executable)));
  }

  private Optional<String> askVersion(String executable) throws IOException {
    try (var workspace = new Workspace(host)) {
      var confinement = confinement(workspace, List.of(), List.of(executable));
      var seeing = confinement.reading(surroundings(List.of(executable), confinement.hidden()));
      // Gemini CLI otherwise starts twice, which takes seconds.
      var variables = Map.of("GEMINI_CLI_NO_RELAUNCH", "true");
      try (var confined =
          confine(
              List.of(executable, "--version"),
              workspace,
              variables,
              seeing,
              Duration.ofMinutes(2))) {
        var finished = confined.program().run();
        var found = VERSION.matcher(finished.stdout().text());
        return finished.succeeded() && found.find() ? Optional.of(found.group()) : Optional.empty();
      }
    }
  }

  /// Every place that holds the repository: its git directory and each of its worktrees.
  static List<Path> placesOf(Repository repository) {
    var places = new ArrayList<>(List.of(repository.root(), repository.commonDirectory()));
    repository
        .git()
        .run("worktree", "list", "--porcelain")
        .lines()
        .filter(line -> line.startsWith("worktree "))
        .forEach(line -> places.add(Path.of(line.substring("worktree ".length()))));
    return places;
  }

  private static Optional<Path> asPath(String word) {
    return word.contains("\0") ? Optional.empty() : Optional.of(Path.of(word));
  }

  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException _) {
      return path;
    }
  }
}
