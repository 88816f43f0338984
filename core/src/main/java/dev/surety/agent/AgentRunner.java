package dev.surety.agent;

import dev.surety.agent.backend.Account;
import dev.surety.agent.backend.Backends;
import dev.surety.base.Durations;
import dev.surety.base.Host;
import dev.surety.base.UserError;
import dev.surety.config.Config;
import dev.surety.sandbox.Sandbox;
import dev.surety.store.Store;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;

/// The one way to run an agent: a tree and a prompt in; a tree, a claim, an outcome and telemetry
/// out. Every run is confined, stored and traced. Safe to use from several threads.
public final class AgentRunner implements AutoCloseable {
  /// To be printed on every report that a run with [Run#openNetwork] went into.
  public static final String OPEN_NETWORK_NOTICE =
      "The network was open: the agent could reach any host.";

  private static final int STORED_CLAIM = 256 << 10;
  private static final int STORED_DETAIL = 500;

  private final Host host;
  private final Config config;
  private final Runs runs;
  private final Launcher launcher;
  private final Traces traces;

  /// Refuses on a machine with no sandbox.
  public AgentRunner(Host host, Config config, Store store) {
    this(host, config, store, Sandbox.require(host, false));
  }

  public AgentRunner(Host host, Config config, Store store, Sandbox sandbox) {
    this.host = host;
    this.config = config;
    runs = new Runs(store);
    launcher = new Launcher(host, sandbox);
    traces = new Traces(host);
  }

  public Traces traces() {
    return traces;
  }

  /// Refuses, before anything is spent, an agent that cannot be started, confined or held to its
  /// limit on cost. A relative command is looked for in `checkout`.
  public void check(Agent agent, Path checkout) {
    var account = account(agent);
    var _ = launcher.command(agent, checkout, _ -> false);
    var _ = launcher.network(agent, account);
    if (agent.limits().costUsd() != null) {
      requireCost(agent);
    }
  }

  /// Refuses an agent whose spending could not be counted against a budget.
  public void requireCost(Agent agent) {
    if (Price.of(config, agent.model()).isEmpty() && !Backends.of(agent).reportsCost()) {
      var model = Objects.requireNonNullElse(agent.model(), "MODEL");
      throw new UserError(
          "The spending of " + agent.name() + " cannot be limited, since its CLI reports no cost",
          "Name its model, and give [prices.\""
              + model
              + "\"] an input and an output price in surety.toml.");
    }
  }

  private Account account(Agent agent) {
    return Backends.of(agent).account(agent, agent.on(host));
  }

  /// Runs the job, afresh after each outage that may pass, until the agent's retries are used up.
  public Result run(Job job) {
    if (job.agent.limits().costUsd() != null) {
      requireCost(job.agent);
    }
    var account = account(job.agent);
    var id = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    var started = host.clock().instant();
    runs.begin(id, job, started);
    try (var log = new RunLog(runs.transcript(id));
        var span = traces.open(job, account.provider())) {
      job.secrets.forEach(log::hide);
      host.environment().values().forEach(log::hidePasswords);
      log.hideFields(account.gateway());
      var report = new Attempt(host, config, launcher, job, account, log, 0).run();
      var used = report.telemetry();
      var wait = job.agent.limits().backoff();
      for (int left = job.agent.limits().retries();
          left > 0 && report.ending().outcome() == Outcome.RETRY;
          left--) {
        log.line("[trying again in " + Durations.describe(wait) + "]");
        Supervisor.pause(wait);
        wait = wait.multipliedBy(3);
        double spent = Objects.requireNonNullElse(used.costUsd(), 0.0);
        try {
          report = new Attempt(host, config, launcher, job, account, log, spent).run();
        } catch (IOException | RuntimeException e) {
          // What was spent so far still counts against the budgets.
          runs.save(describe(id, job, started, report, used, log));
          throw e;
        }
        used = used.then(report.telemetry());
      }
      var run = describe(id, job, started, report, used, log);
      runs.save(run);
      span.describe(run);
      return new Result(run, report.tree(), report.claim(), report.commits(), report.suggestions());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      runs.abandon(id);
    }
  }

  private Run describe(
      String id, Job job, Instant started, Attempt.Report report, Telemetry used, RunLog log) {
    var agent = job.agent;
    var ending = report.ending();
    return new Run(
        id,
        agent.name(),
        agent.backend(),
        agent.family(),
        agent.fingerprint(),
        job.role,
        job.trial,
        job.ticket,
        started,
        ending.outcome(),
        cut(log.redact(ending.detail()).replaceAll("\\s+", " "), STORED_DETAIL),
        report.resumeAt().orElse(null),
        report.outage(),
        ending.parsed(),
        cut(log.redact(report.claim()), STORED_CLAIM),
        agent.hasOpenNetwork() || !launcher.sandbox().isolates(),
        used);
  }

  private static String cut(String text, int limit) {
    return text.length() > limit ? text.substring(0, limit) + " [cut]" : text;
  }

  @Override
  public void close() {
    traces.close();
  }
}
