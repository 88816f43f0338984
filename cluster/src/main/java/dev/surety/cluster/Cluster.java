package dev.surety.cluster;

import dev.surety.agent.Agent;
import dev.surety.agent.AgentRunner;
import dev.surety.base.Exiting;
import dev.surety.base.Parallel;
import dev.surety.base.Plural;
import dev.surety.base.Sha256;
import dev.surety.base.UserError;
import dev.surety.config.TrialSettings;
import dev.surety.store.Store;
import dev.surety.trial.Audition;
import dev.surety.trial.Plan;
import dev.surety.trial.Progress;
import dev.surety.trial.Trial;
import dev.surety.trial.unit.Journal;
import dev.surety.trial.unit.UnitExecutor;
import dev.surety.trial.unit.Workshop;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/// Holds a trial on a Temporal server's workers. The trial is steered from here, by the same
/// [Audition] as on one machine.
///
/// @param remote the git remote that workers fetch from, if not the usual one
/// @param settings the text of the trial's `surety.toml`
/// @param jobs how many units to keep under way, if not as many as the workers can use
public record Cluster(
    String address, Optional<String> remote, String settings, Optional<Integer> jobs) {
  /// How long an interrupted client tries to tell the server.
  private static final Duration LAST_WORDS = Duration.ofSeconds(15);

  /// Starts the trial, or attaches to it if it is open. Any end but a kill closes it.
  public Trial hold(Workshop workshop, Store store, Plan plan, Progress progress) {
    var brief = brief(workshop, store, plan);
    try (var temporal = Temporal.connect(workshop.repository().host(), address, progress::say)) {
      var trial = OpenTrial.open(temporal, id(brief, plan), brief);
      progress.say("This trial is " + trial.id() + " on " + address + ".");
      try (var roster = new Roster(trial, progress::say)) {
        var heartbeat = workshop.config().get(TrialSettings.HEARTBEAT);
        var executor = new ClusterExecutor(trial, roster, heartbeat, store, jobs, progress::say);
        var sent = new SentRuns(store, trial.run());
        var onInterrupt = new Thread(() -> cancel(trial, executor));
        Runtime.getRuntime().addShutdownHook(onInterrupt);
        try {
          var left = resume(plan, sent, new Journal(store), executor, progress);
          var held = new Audition(workshop, executor, store, progress).hold(left);
          trial.finish();
          return held;
        } catch (RuntimeException e) {
          cancel(trial, executor);
          throw Exiting.now() ? new CancellationException("Interrupted") : e;
        } finally {
          sent.forget();
          if (!Exiting.now()) {
            Runtime.getRuntime().removeShutdownHook(onInterrupt);
          }
        }
      }
    }
  }

  private Brief brief(Workshop workshop, Store store, Plan plan) {
    var repository = workshop.repository();
    var agents = plan.agents();
    if (agents.stream().anyMatch(agent -> agent.backend().equals(Agent.DUO))) {
      throw new UserError(
          "A Duo agent runs in GitLab, one task at a time, so workers cannot share its runs",
          "Try it in a trial without --temporal.");
    }
    if (plan.budgetUsd().isPresent()) {
      try (var runner =
          new AgentRunner(
              repository.host(), workshop.config(), store, workshop.options().sandbox())) {
        agents.forEach(runner::requireCost);
      }
    }
    var url =
        remote.map(name -> Remote.url(repository, name)).orElseGet(() -> Remote.usual(repository));
    return Brief.of(workshop, settings, agents, url);
  }

  /// The same for the same command, from any clone. Limits on spending are no part of it.
  private static String id(Brief brief, Plan plan) {
    var parts =
        List.of(
            List.of(brief.head(), brief.remote(), brief.settings(), brief.scripts()),
            List.of(brief.version(), brief.unsandboxed(), brief.cached()),
            plan.agents().stream().map(agent -> agent.name() + agent.fingerprint()).toList(),
            List.of(plan.forms(), plan.since(), plan.limit(), plan.repeats(), plan.early()));
    return "surety-trial-" + Sha256.of(parts.toString()).substring(0, 12);
  }

  /// What a limit has left is known only once the runs of an earlier client are back.
  private static Plan resume(
      Plan plan, SentRuns sent, Journal journal, UnitExecutor executor, Progress progress) {
    var underway = sent.underway();
    if (!underway.isEmpty()) {
      progress.say("Re-attached, with " + Plural.of(underway.size(), "agent run") + " to collect.");
    }
    if (plan.budgetUsd().isPresent() || plan.maxRuns().isPresent()) {
      underway.forEach(unit -> journal.resultOf(unit, executor));
    }
    var left = sent.whatIsLeftOf(plan);
    if (!left.maxRuns().equals(plan.maxRuns())) {
      progress.say("This trial's earlier runs count against --max-runs.");
    }
    double spent = sent.spending().usd();
    if (plan.budgetUsd().isPresent() && spent > 0) {
      progress.say(
          String.format(Locale.ROOT, "This trial has spent $%.2f of its budget already.", spent));
    }
    return left;
  }

  private static void cancel(OpenTrial trial, ClusterExecutor executor) {
    var telling =
        Parallel.start(() -> {
          trial.cancel();
          executor.withdraw();
          return true;
        });
    try {
      telling.get(LAST_WORDS.toSeconds(), TimeUnit.SECONDS);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException | TimeoutException _) {
      // The trial stays open, as it does when its client is killed.
    }
  }
}
