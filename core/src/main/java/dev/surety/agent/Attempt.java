package dev.surety.agent;

import dev.surety.agent.backend.Account;
import dev.surety.agent.backend.Assignment;
import dev.surety.agent.backend.Backend;
import dev.surety.agent.backend.Backends;
import dev.surety.agent.backend.Ending;
import dev.surety.agent.backend.Launch;
import dev.surety.agent.backend.OutputReading;
import dev.surety.base.Disk;
import dev.surety.base.Host;
import dev.surety.base.Parallel;
import dev.surety.base.UserError;
import dev.surety.config.Config;
import dev.surety.git.Tree;
import dev.surety.sandbox.Confinement;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/// One try at a job, in a workspace of its own.
final class Attempt {
  /// What an attempt left, with its secrets still in it.
  record Report(
      Ending ending,
      boolean outage,
      Optional<Instant> resumeAt,
      Telemetry telemetry,
      Tree tree,
      String claim,
      String commits,
      List<String> suggestions) {}

  private final Host host;
  private final Config config;
  private final Launcher launcher;
  private final Job job;
  private final Agent agent;
  private final Backend backend;
  private final Account account;
  private final RunLog log;
  private final double ownLimitUsd;
  private final double budgetUsd;

  /// `spentUsd` is what earlier attempts at the job cost.
  Attempt(
      Host host,
      Config config,
      Launcher launcher,
      Job job,
      Account account,
      RunLog log,
      double spentUsd) {
    this.host = host;
    this.config = config;
    this.launcher = launcher;
    this.job = job;
    this.account = account;
    this.log = log;
    agent = job.agent;
    backend = Backends.of(agent);
    ownLimitUsd =
        Objects.requireNonNullElse(agent.limits().costUsd(), Double.POSITIVE_INFINITY) - spentUsd;
    budgetUsd = job.budgetUsd - spentUsd;
  }

  Report run() throws IOException {
    var command = launcher.command(agent, job.base.repository().root(), job.base::has);
    var version = launcher.version(agent, command.getFirst());
    try (var workspace = new Workspace(host)) {
      workspace.fill(job, backend);
      job.preparation.accept(workspace.files());
      workspace.ignore(job.leftOut);
      var assignment =
          new Assignment(
              agent,
              job.writes,
              Instructions.of(job, backend),
              job.prompt,
              workspace.home(),
              workspace.outbox(),
              Math.min(ownLimitUsd, budgetUsd));
      var reading = backend.reading(assignment);
      var watched = execute(command, backend.launch(assignment, account), workspace, reading);
      var ending = ending(reading, watched);
      boolean noRoom = Disk.isFull(workspace.home());
      var tree = job.base;
      var commits = "";
      var suggestions = List.<String>of();
      try {
        suggestions = workspace.suggestions();
        if (job.writes) {
          commits =
              workspace.commits(
                  launcher.sandbox(), launcher.confinement(workspace, places(), List.of()));
          tree = workspace.tree(job);
        }
      } catch (UserError | IOException | UncheckedIOException e) {
        ending =
            new Ending(
                Outcome.FAILED, "Its work could not be read: " + e.getMessage(), ending.parsed());
        noRoom |= Disk.saysFull(ending.detail());
      }
      if (noRoom) {
        ending = new Ending(Outcome.RETRY, "A disk was full during the run", ending.parsed());
      }
      boolean neverBegan =
          List.of(Outcome.FAILED, Outcome.TIMEOUT).contains(ending.outcome())
              && !reading.reachedModel();
      return new Report(
          ending,
          ending.outcome().isOutage() || neverBegan,
          reading.resumeAt().filter(_ -> watched.exitCode() != 0),
          telemetry(reading.telemetry(), watched, Parallel.result(version)),
          tree,
          reading.claim(),
          commits,
          suggestions);
    }
  }

  private Supervisor.Watched execute(
      List<String> command, Launch launch, Workspace workspace, OutputReading reading)
      throws IOException {
    for (var file : launch.homeFiles().entrySet()) {
      var path = workspace.home().resolve(file.getKey());
      Files.createDirectories(path.getParent());
      Files.writeString(path, file.getValue());
    }
    var own = new HashMap<>(account.variables());
    own.putAll(agent.variables(host));
    own.forEach(log::hide);
    var variables = new HashMap<>(job.variables);
    variables.putAll(own);
    variables.putAll(launch.variables());
    variables.put("SURETY_ROLE", job.role.id());
    var arguments = Stream.concat(command.stream(), launch.arguments().stream()).toList();
    var confinement = confinement(workspace, command, own.values());
    var sessions = new SessionFiles(workspace.home(), reading);
    var supervisor =
        new Supervisor(agent.limits(), host.clock(), reading, log, () -> overspent(reading));
    // The supervisor stops a run first. This deadline is only for when it cannot.
    var deadline = agent.limits().timeout().plusMinutes(1);
    try (var login =
            account.login().isEmpty()
                ? null
                : SharedLogin.borrow(host, account.login().get(), workspace.home(), log);
        var confined =
            launcher.confine(
                arguments,
                workspace,
                variables,
                confinement.writing(login == null ? List.of() : login.folders()),
                deadline)) {
      return supervisor.run(
          confined.program(),
          launch.input(),
          () -> {
            sessions.catchUp();
            Optional.ofNullable(login).ifPresent(SharedLogin::keepUp);
          });
    }
  }

  private Confinement confinement(
      Workspace workspace, List<String> command, Collection<String> values) {
    var named = Stream.concat(command.stream(), values.stream()).toList();
    var confinement =
        launcher
            .confinement(workspace, places(), named)
            .withNetwork(launcher.network(agent, account));
    if (job.writes) {
      confinement = confinement.writing(workspace.files());
    }
    for (var adjustment : job.adjustments) {
      confinement = adjustment.apply(confinement);
    }
    var folders =
        agent.variables(host).values().stream().filter(value -> new File(value).isDirectory());
    var words = Stream.concat(command.stream(), folders).toList();
    return confinement.reading(launcher.surroundings(words, confinement.hidden()));
  }

  private List<Path> places() {
    return Launcher.placesOf(job.base.repository());
  }

  private Optional<Supervisor.Stop> overspent(OutputReading reading) {
    return cost(reading.telemetry())
        .filter(usd -> usd >= Math.min(ownLimitUsd, budgetUsd))
        .map(_ -> spendingStop());
  }

  /// The agent answers for its own limit, but not for the caller's budget running out.
  private Supervisor.Stop spendingStop() {
    return budgetUsd < ownLimitUsd
        ? new Supervisor.Stop(Outcome.QUOTA, "budget", "The budget ran out")
        : new Supervisor.Stop(Outcome.FAILED, "max_cost", "Stopped at the agent's limit on cost");
  }

  private Ending ending(OutputReading reading, Supervisor.Watched watched) {
    var said = reading.end(watched.exitCode(), watched.stderr());
    var stop =
        "max_cost".equals(reading.telemetry().stopReason()) ? spendingStop() : watched.stop();
    boolean timedOutWaiting =
        stop != null && stop.outcome() == Outcome.TIMEOUT && said.outcome().isOutage();
    var ending =
        stop == null || timedOutWaiting
            ? said
            : new Ending(stop.outcome(), stop.detail(), said.parsed());
    return watched.slept()
            && (ending.outcome() == Outcome.TIMEOUT
                || ending.outcome() == Outcome.FAILED
                || ending.outcome() == Outcome.RETRY)
        ? new Ending(Outcome.RETRY, "The machine slept during the run", ending.parsed())
        : ending;
  }

  private Optional<Double> cost(Telemetry used) {
    var tokens =
        new TokenCounts(
            used.inputTokens(),
            used.outputTokens(),
            used.cacheReadTokens(),
            used.cacheWriteTokens());
    return Optional.ofNullable(used.costUsd())
        .or(() -> Price.of(config, used.model(), agent.model()).flatMap(price -> price.of(tokens)));
  }

  private Telemetry telemetry(
      Telemetry used, Supervisor.Watched watched, Optional<String> version) {
    return new Telemetry(
        used.inputTokens(),
        used.outputTokens(),
        used.cacheReadTokens(),
        used.cacheWriteTokens(),
        cost(used).orElse(null),
        account.subscription(),
        watched.duration().toMillis(),
        used.firstToolMs(),
        used.turns(),
        used.toolCalls(),
        used.retries(),
        used.model() == null ? agent.model() : log.redact(used.model()),
        Optional.ofNullable(used.version()).or(() -> version).map(log::redact).orElse(null),
        watched.stop() == null ? used.stopReason() : watched.stop().reason());
  }
}
