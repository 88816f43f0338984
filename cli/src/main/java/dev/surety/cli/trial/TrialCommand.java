package dev.surety.cli.trial;

import dev.surety.access.Offers;
import dev.surety.agent.Agent;
import dev.surety.agent.Agents;
import dev.surety.base.UserError;
import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Usage;
import dev.surety.cli.access.Retrial;
import dev.surety.cli.cluster.ClusterOption;
import dev.surety.cli.evidence.ledger.LedgerFlags;
import dev.surety.cli.test.TestCommands;
import dev.surety.config.Config;
import dev.surety.config.TrialSettings;
import dev.surety.duo.DuoDriver;
import dev.surety.sandbox.Sandbox;
import dev.surety.trial.Audition;
import dev.surety.trial.NoUsableTask;
import dev.surety.trial.Plan;
import dev.surety.trial.Trial;
import dev.surety.trial.Trials;
import dev.surety.trial.task.Form;
import dev.surety.trial.task.Task;
import dev.surety.trial.unit.LocalExecutor;
import dev.surety.trial.unit.UnitExecutor;
import dev.surety.trial.unit.Workshop;
import dev.surety.trial.verdict.Verdict;
import dev.surety.web.TrialReport;
import java.nio.file.Files;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/// `surety trial`.
final class TrialCommand implements Command {
  private static final Flag AGENT =
      Flag.value(
          "agent",
          "NAME",
          "An agent to try; may be repeated. With none, tasks are only prepared and calibrated.");
  private static final Flag SINCE =
      Flag.value("since", "TIME", "How far back from the head to look for fixes (default 180d).");
  private static final Flag FORM =
      Flag.value("form", "FORM", "Only ci (failing tests in view) or issue (tests hidden).");
  private static final Flag LIMIT =
      Flag.value("limit", "N", "Stop preparing at the N newest valid tasks.");
  private static final Flag REPEAT =
      Flag.value("repeat", "N", "Run each task N times; it is solved only if all N solve it.");
  private static final Flag EARLY =
      Flag.toggle("early", "Stop running an agent once its overall verdict is settled.");
  private static final Flag MAX_RUNS =
      Flag.value("max-runs", "N", "Make at most N new agent runs.");
  private static final Flag BUDGET =
      Flag.value("budget", "USD", "Spend at most this on new agent runs.");
  private static final Flag REQUIRE =
      Flag.value(
          "require", "VERDICT", "Exit 2 unless every overall verdict is at least this good.");
  private static final Flag REPORT = Flag.value("report", "FILE", "Write the HTML report here.");
  private static final Flag JOBS =
      Flag.value("jobs", "N", "How much to run at once (default: the number of cores).");
  private static final Flag FRESH =
      Flag.toggle("fresh", "Run the agents again, in place of reusing their finished runs.");
  private static final Flag NO_CACHE =
      Flag.toggle("no-cache", "Execute every test run, in place of reusing results.");

  @Override
  public Usage usage() {
    return new Usage(
        "trial",
        "",
        "Audition agents on this repository's past fixes.",
        "surety trial --agent claude --early --budget 20",
        AGENT,
        Retrial.STALE,
        SINCE,
        FORM,
        LIMIT,
        REPEAT,
        EARLY,
        MAX_RUNS,
        BUDGET,
        REQUIRE,
        REPORT,
        JOBS,
        FRESH,
        NO_CACHE,
        ClusterOption.TEMPORAL,
        ClusterOption.REMOTE,
        TestCommands.UNSANDBOXED);
  }

  @Override
  public Exit run(Invocation call) {
    var config = call.config();
    var retrial =
        call.has(Retrial.STALE)
            ? Retrial.find(call, call.values(AGENT))
            : Optional.<Retrial>empty();
    if (call.has(Retrial.STALE) && retrial.isEmpty()) {
      return Retrial.reportNone(call);
    }
    var plan = plan(call, config, retrial);
    var required =
        call.parsed(
            REQUIRE,
            "HIRE, PROBATION, TOO_LITTLE_EVIDENCE or NO_HIRE",
            text ->
                Stream.of(Verdict.values())
                    .filter(verdict -> verdict.name().equalsIgnoreCase(text))
                    .findFirst());
    if (required.isPresent() && plan.agents().isEmpty()) {
      throw call.misuse("--require needs an --agent to judge");
    }
    var trial = hold(call, config, plan, retrial);
    if (call.host().variable("CI").isPresent()) {
      new Offers(new Trials(call.store()), LedgerFlags.ledger(call)).share(trial);
    }
    TrialReport.write(trial, new Trials(call.store()));
    call.print(trial, out -> TrialText.write(trial, out));
    if (trial.count(Task.Status.VALID) == 0) {
      throw NoUsableTask.explain(trial);
    }
    if (trial.paused()) {
      throw new UserError(
          "The trial is not finished: " + trial.stopped(),
          "Give the same command again to resume. Finished runs are kept, and this does not count against the agent.");
    }
    return required.stream()
            .allMatch(bar ->
                trial.agents().stream()
                    .allMatch(agent -> agent.standing().verdict().isAtLeast(bar)))
        ? Exit.OK
        : Exit.REFUSED;
  }

  private static Trial hold(Invocation call, Config config, Plan plan, Optional<Retrial> retrial) {
    var jobs = call.count(JOBS, UnitExecutor.MOST_SLOTS);
    var head =
        retrial
            .flatMap(again -> again.head(call.repository()))
            .or(() -> call.repository().findCommit("HEAD"))
            .orElseThrow(() ->
                new UserError(
                    "This repository has no commit",
                    "A trial needs a history of fixes with tests."));
    boolean unsandboxed = call.has(TestCommands.UNSANDBOXED);
    var sandbox =
        plan.agents().isEmpty() && !unsandboxed
            ? Sandbox.ifAvailable(call.host())
            : Sandbox.require(call.host(), unsandboxed);
    var duo = new DuoDriver(call.repository(), call.store(), config);
    var options = new Workshop.Options(sandbox, !call.has(NO_CACHE), Map.of(Agent.DUO, duo));
    try (var workshop = new Workshop(call.repository(), call.store(), config, head, options)) {
      var progress = new ProgressLine(call.err(), call.host().clock());
      if (ClusterOption.isGiven(call)) {
        return ClusterOption.hold(call, workshop, plan, jobs, progress);
      }
      var here =
          new LocalExecutor(workshop, jobs.orElse(Runtime.getRuntime().availableProcessors()));
      return new Audition(workshop, here, call.store(), progress).hold(plan);
    }
  }

  private static Plan plan(Invocation call, Config config, Optional<Retrial> retrial) {
    var form = call.choice(FORM, Stream.of(Form.values()).map(Form::id).toList());
    var report = call.value(REPORT).map(call.directory()::resolve);
    if (report.filter(Files::isDirectory).isPresent()) {
      throw call.misuse("--report must name a file, and " + report.orElseThrow() + " is a folder");
    }
    return new Plan(
        retrial.map(Retrial::agents).orElse(call.values(AGENT)).stream()
            .distinct()
            .map(name -> Agents.resolve(config, name))
            .toList(),
        retrial
            .filter(_ -> form.isEmpty())
            .map(Retrial::forms)
            .orElseGet(() ->
                Stream.of(Form.values())
                    .filter(each -> form.orElse(each.id()).equals(each.id()))
                    .toList()),
        call.duration(SINCE)
            .or(() -> retrial.flatMap(again -> again.window(call.repository())))
            .orElse(config.get(TrialSettings.SINCE)),
        call.count(LIMIT, 1_000_000).or(() -> retrial.map(again -> again.tasks().valid())),
        call.count(REPEAT, 100).or(() -> retrial.map(again -> again.tasks().repeats())).orElse(1),
        call.has(EARLY),
        call.has(FRESH),
        call.count(MAX_RUNS),
        call.parsed(
            BUDGET,
            "an amount in US dollars, such as 12.50",
            text ->
                Optional.of(text.replaceFirst("^\\$", ""))
                    .filter(t -> t.matches("\\d{1,9}(\\.\\d+)?"))
                    .map(Double::valueOf)),
        report);
  }
}
