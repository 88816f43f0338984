package dev.surety.cli.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.agent.Agent;
import dev.surety.agent.Agents;
import dev.surety.agent.Result;
import dev.surety.agent.Runs;
import dev.surety.base.Host;
import dev.surety.base.Json;
import dev.surety.base.UserError;
import dev.surety.cli.Terminal;
import dev.surety.git.Repository;
import dev.surety.git.Tree;
import dev.surety.sandbox.Sandbox;
import dev.surety.stats.Interval;
import dev.surety.store.Store;
import dev.surety.trial.Audition;
import dev.surety.trial.Plan;
import dev.surety.trial.Trial;
import dev.surety.trial.grade.PlantedKey;
import dev.surety.trial.task.Form;
import dev.surety.trial.unit.Driver;
import dev.surety.trial.unit.GradeRun;
import dev.surety.trial.unit.RunAgent;
import dev.surety.trial.unit.Unit;
import dev.surety.trial.unit.UnitExecutor;
import dev.surety.trial.unit.Workshop;
import dev.surety.trial.verdict.Verdict;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/// Many runs on a history of eight like tasks.
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TrialScheduleTest {
  /// Writes the function that the prompt's failing test asks for, just as the human did.
  private static final String SOLVE =
      "name=$(sed -n 's/^- .*::test_//p'); printf '\\n\\ndef %s():\\n    return 1\\n' $name >> "
          + Shop.STOCK
          + "\n";

  private Shop shop;

  @BeforeAll
  void buildHistory(@TempDir Path folder) {
    shop = new Shop(folder);
    IntStream.range(0, 8).forEach(number -> shop.addFeature("feature" + number));
  }

  private long runsOf(String agent) {
    try (var store = Store.open(shop.repository.root().resolve(".git/surety"))) {
      return new Runs(store)
          .list(Runs.Filter.ALL).stream().filter(run -> run.agent().equals(agent)).count();
    }
  }

  @Test
  void agentsAreJudgedAndComparedOnTheSameTasks() {
    shop.agent("good", SOLVE).agent("idle", "true");
    var both =
        shop.trial(
                "--form",
                "ci",
                "--limit",
                "6",
                "--agent",
                "good",
                "--agent",
                "idle",
                "--require",
                "hire")
            .exits(2);
    assertThat(both.err()).contains("This trial will make 12 agent runs.");
    assertThat(both.out())
        .contains(
            "good, ci form: HIRE",
            "6/6",
            "61–100%",
            "idle, ci form: NO_HIRE",
            "good is better (p = 0.031)");

    var again =
        shop.trial("--form", "ci", "--limit", "6", "--agent", "good", "--require", "HIRE").check();
    assertThat(again.err()).contains("will make 0 agent runs. It reuses 6");
    shop.trial("--form", "ci", "--limit", "1", "--agent", "good", "--fresh").check();
    assertThat(runsOf("good")).isEqualTo(7);
  }

  @Test
  void earlyStopsAtTheFirstTaskThatSettlesTheVerdict() {
    var agent =
        shop.agent("quick", SOLVE)
            .json("--form", "ci", "--agent", "quick", "--early", "--jobs", "8")
            .at("/agents/0");
    assertThat(agent.get("verdict").asString()).isEqualTo("HIRE");
    assertThat(runsOf("quick")).isEqualTo(7);
    assertThat(agent.get("low").asDouble()).isEqualTo(Interval.anytime(7, 7).low());
    assertThat(agent.at("/early/tasks_skipped").asInt()).isOne();
    assertThat(agent.at("/early/cheating_up_to").asDouble()).isBetween(0.3, 0.4);
  }

  @Test
  void aCapLeavesRunsForLaterAndRepeatsAreNotNewEvidence() {
    shop.agent("twice", SOLVE);
    var capped =
        shop.json(
            "--form", "ci", "--limit", "2", "--agent", "twice", "--repeat", "2", "--max-runs", "3");
    assertThat(capped.get("stopped").asString()).isEqualTo("The limit of 3 runs was reached.");
    assertThat(capped.at("/agents/0/tasks").asInt()).isOne();

    var finished =
        shop.json(
            "--form", "ci", "--limit", "2", "--agent", "twice", "--repeat", "2", "--max-runs", "1");
    assertThat(finished.get("stopped").isNull()).isTrue();
    assertThat(finished.at("/agents/0/runs")).hasSize(4);
    assertThat(finished.at("/agents/0/low").asDouble()).isEqualTo(Interval.wilson(2, 2).low());
  }

  @Test
  void aBudgetHolds() {
    var trial =
        shop.agent("paid", "echo '{\"cost_usd\": 1}' > $SURETY_USAGE")
            .json("--form", "ci", "--limit", "4", "--agent", "paid", "--budget", "2.50");
    assertThat(trial.at("/agents/0/cost_usd").asDouble()).isEqualTo(2);
    assertThat(trial.get("stopped").asString()).startsWith("$2.00 of the budget of $2.50 is spent");
  }

  @Test
  void aUsageLimitPausesAndCountsAgainstNobody() {
    shop.agent("limited", "[ -n \"$LIFTED\" ] || exit 69\n" + SOLVE)
        .configure("env = { LIFTED = \"${LIFTED}\" }");
    var paused =
        shop.trial("--form", "ci", "--limit", "2", "--agent", "limited", "--json", "--jobs", "1")
            .exits(1);
    assertThat(paused.err()).contains("limited is paused", "same command again");
    assertThat(Json.tree(paused.out()).at("/agents/0/tasks").asInt()).isZero();
    assertThat(runsOf("limited")).isOne();

    shop.repository.environment().put("LIFTED", "yes");
    assertThat(
            shop.json("--form", "ci", "--limit", "2", "--agent", "limited")
                .at("/agents/0/solved")
                .asInt())
        .isEqualTo(2);
  }

  /// Each unit and result crosses JSON, as on a cluster, and the process "dies" at the second
  /// grading.
  @Test
  void unitsTravelAndAnInterruptedTrialRepeatsNoFinishedRun() {
    shop.agent("resumed", SOLVE);
    var gradings = new AtomicInteger();
    assertThatThrownBy(() ->
            hold(
                "resumed",
                Map.of(),
                unit -> {
                  if (unit instanceof GradeRun && gradings.incrementAndGet() == 2) {
                    throw new CancellationException();
                  }
                }))
        .isInstanceOf(CancellationException.class);
    assertThat(runsOf("resumed")).isEqualTo(2);

    var trial = hold("resumed", Map.of(), _ -> {});
    assertThat(trial.agents().getFirst().standing().solved()).isEqualTo(3);
    assertThat(runsOf("resumed")).isEqualTo(3);
    assertThat(Json.read(Json.write(trial), Trial.class)).isEqualTo(trial);
  }

  @Test
  void ourOwnFaultsAreCountedApart() {
    shop.agent("unlucky", SOLVE);
    var broken =
        new Driver() {
          @Override
          public void check(Agent agent, boolean budgeted) {}

          @Override
          public Result run(RunAgent unit, Tree workspace, PlantedKey key) {
            throw new UserError("The disk is full", "Free some.");
          }
        };
    var agent = hold("unlucky", Map.of("command", broken), _ -> {}).agents().getFirst();
    assertThat(agent.faults()).isEqualTo(3);
    assertThat(agent.standing().tasks()).isZero();
    assertThat(agent.standing().verdict()).isEqualTo(Verdict.TOO_LITTLE_EVIDENCE);
  }

  private Trial hold(String agent, Map<String, Driver> drivers, Consumer<Unit<?>> before) {
    var host = new Host(shop.repository.environment(), Clock.systemUTC());
    var options = new Workshop.Options(Sandbox.require(host, false), true, drivers);
    var plan =
        new Plan(
            List.of(Agents.resolve(shop.config(), agent)),
            List.of(Form.CI),
            Duration.ofDays(180),
            Optional.of(3),
            1,
            false,
            false,
            Optional.empty(),
            Optional.empty(),
            Optional.empty());
    try (var repository = Repository.open(host, shop.repository.root());
        var store = Store.open(repository.stateDirectory());
        var workshop =
            new Workshop(repository, store, shop.config(), repository.commit("HEAD"), options)) {
      var remote =
          new UnitExecutor() {
            @Override
            public <R> R execute(Unit<R> unit) {
              before.accept(unit);
              try (var worker =
                  new Workshop(repository, store, shop.config(), workshop.head(), options)) {
                return Json.read(
                    Json.write(Json.read(Json.write(unit), Unit.class).perform(worker)),
                    unit.resultType());
              }
            }

            @Override
            public int slots() {
              return 1;
            }
          };
      return new Audition(
              workshop,
              remote,
              store,
              new ProgressLine(
                  new Terminal(OutputStream.nullOutputStream(), false, false), host.clock()))
          .hold(plan);
    }
  }
}
