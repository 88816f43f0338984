package dev.surety.trial;

import dev.surety.agent.Agent;
import dev.surety.agent.AgentRunner;
import dev.surety.base.Plural;
import dev.surety.base.Sha256;
import dev.surety.sandbox.Sandbox;
import dev.surety.store.Store;
import dev.surety.trial.grade.Grade;
import dev.surety.trial.task.Task;
import dev.surety.trial.unit.Journal;
import dev.surety.trial.unit.Scripts;
import dev.surety.trial.unit.UnitExecutor;
import dev.surety.trial.unit.Workshop;
import dev.surety.trial.verdict.Policy;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;

/// Holds a trial: prepares tasks, runs the agents on them, and stores the result.
public final class Audition {
  private static final DateTimeFormatter ID_TIME =
      DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);

  private final Workshop workshop;
  private final UnitExecutor executor;
  private final Store store;
  private final Journal journal;
  private final Progress progress;

  /// Mining happens on `workshop`; every unit goes to `executor`.
  public Audition(Workshop workshop, UnitExecutor executor, Store store, Progress progress) {
    this.workshop = workshop;
    this.executor = executor;
    this.store = store;
    this.progress = progress;
    journal = new Journal(store);
  }

  public Trial hold(Plan plan) {
    if (executor.runsAgentsHere()) {
      plan.agents()
          .forEach(agent -> workshop.driver(agent).check(agent, plan.budgetUsd().isPresent()));
    }
    var started = workshop.repository().host().clock().instant();
    var id = ID_TIME.format(started) + "-" + UUID.randomUUID().toString().substring(0, 4);
    var edition = workshop.edition();
    var policy = Policy.of(workshop.config(), plan.early());
    try (var span = workshop.trace(id)) {
      var prepared = new Preparation(executor, journal, edition, plan).prepare(workshop, progress);
      boolean hasTasks = prepared.stream().anyMatch(one -> one.task().usable());
      var lanes = new ArrayList<Lane>();
      for (var agent : hasTasks ? plan.agents() : List.<Agent>of()) {
        var revision = revision(agent);
        plan.forms()
            .forEach(form ->
                lanes.add(new Lane(id, agent, revision, form, prepared, plan.repeats(), policy)));
      }
      announce(plan, lanes);
      var schedule =
          new Schedule(executor, journal, edition, lanes, new Allowance(plan, executor::spending));
      schedule.run(progress);
      var agents = lanes.stream().map(Lane::performance).toList();
      var report = plan.report().orElse(store.folder().resolve("trials").resolve(id + ".html"));
      var trial =
          new Trial(
              id,
              started,
              workshop.head().id(),
              workshop.head().time().minus(plan.since()),
              prepared.stream().map(Preparation.Prepared::task).toList(),
              calibration(prepared),
              agents,
              Comparison.pairwise(agents),
              workshop.areas().patterns(),
              policy,
              notices(plan, agents),
              schedule.stopped().orElse(null),
              schedule.paused(),
              edition,
              report.toString());
      new Trials(store).save(trial);
      span.set("surety.trial.tasks", trial.count(Task.Status.VALID))
          .set(
              "surety.trial.verdicts",
              agents.stream()
                  .map(one -> one.name() + " " + one.form().id() + " " + one.standing().verdict())
                  .toList());
      return trial;
    }
  }

  private void announce(Plan plan, List<Lane> lanes) {
    var units = lanes.stream().flatMap(lane -> lane.units().stream()).toList();
    if (units.isEmpty()) {
      return;
    }
    if (plan.fresh()) {
      store.atomically(() -> units.forEach(journal::forget));
    }
    long kept = units.stream().filter(journal::has).count();
    long runs = Math.min(units.size() - kept, plan.maxRuns().orElse(Integer.MAX_VALUE));
    progress.say(
        "This trial will make "
            + (plan.early() || plan.budgetUsd().isPresent() ? "at most " : "")
            + Plural.of(runs, "agent run")
            + (runs + kept < units.size()
                ? ", of the " + (units.size() - kept) + " that it needs"
                : "")
            + plan.budgetUsd()
                .map(usd -> String.format(Locale.ROOT, ", for at most $%.2f", usd))
                .orElse("")
            + (kept == 0
                ? "."
                : ". It reuses "
                    + Plural.of(kept, "finished run")
                    + "; --fresh would make them again."));
  }

  /// Finished runs are reused until the agent's settings change, or a script that it starts does.
  private String revision(Agent agent) {
    var parts =
        List.of(
            agent.name(),
            agent.fingerprint(),
            new TreeMap<>(agent.env()),
            agent.network(),
            agent.limits(),
            workshop.options().sandbox().isolates(),
            agent.backend().equals("command")
                ? Scripts.of(agent, workshop.repository())
                : Map.of());
    return Sha256.of(parts.toString()).substring(0, 16);
  }

  private static Trial.Calibration calibration(List<Preparation.Prepared> prepared) {
    var evidence = new LinkedHashMap<String, String>();
    prepared.forEach(one ->
        Optional.ofNullable(one.evidence())
            .ifPresent(key -> evidence.put(one.task().commit(), key)));
    return new Trial.Calibration(
        prepared.stream().mapToInt(Preparation.Prepared::references).sum(),
        prepared.stream().mapToInt(Preparation.Prepared::asExpected).sum(),
        evidence);
  }

  private List<String> notices(Plan plan, List<Performance> agents) {
    var notices = new ArrayList<String>();
    if (!workshop.options().sandbox().isolates()) {
      notices.add(Sandbox.UNSANDBOXED_NOTICE);
    }
    plan.agents().stream()
        .filter(Agent::hasOpenNetwork)
        .forEach(agent ->
            notices.add(
                agent.name()
                    + ": "
                    + AgentRunner.OPEN_NETWORK_NOTICE
                    + " It could have fetched the fixes."));
    if (agents.stream()
        .flatMap(one -> one.runs().stream())
        .anyMatch(run -> run.grade().suite() == Grade.Suite.TASK_FILES)) {
      notices.add(
          "Regressions were looked for in the tasks' own test files, not in the whole suite.");
    }
    return notices;
  }
}
