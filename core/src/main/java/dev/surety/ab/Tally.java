package dev.surety.ab;

import dev.surety.agent.Agent;
import dev.surety.agent.AgentRunner;
import dev.surety.agent.Outcome;
import dev.surety.agent.Run;
import dev.surety.agent.Runs;
import dev.surety.agent.backend.CommandBackend;
import dev.surety.stats.Interval;
import dev.surety.stats.Median;
import dev.surety.store.Store;
import dev.surety.work.Attempt;
import dev.surety.work.Attempts;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Works out a finished comparison's memo. The pair is the unit: its dimensions are not
/// independent.
record Tally(Store store, Contest contest) {
  private static final Map<String, String> OWN_CLI =
      Map.of(
          "sonnet", "claude", "opus", "claude", "haiku", "claude", "gpt", "codex", "gemini",
          "gemini");

  Memo memo() {
    var warnings = new LinkedHashSet<String>();
    for (var agent :
        Stream.concat(Stream.of(contest.incumbent()), contest.challengers().stream()).toList()) {
      harnessWarning(agent).ifPresent(warnings::add);
    }
    for (var pair : contest.heats().getFirst().pairs()) {
      if (!Staging.isNeutral(pair.judge(), List.of(contest.incumbent(), pair.challenger()))) {
        warnings.add(
            "The judge "
                + pair.judge().name()
                + " is, or may be, of the family of one side, and models favour their own.");
      }
    }
    var runs = contest.tickets().stream().flatMap(side -> run(side).stream()).toList();
    if (runs.stream().anyMatch(run -> run.telemetry().notionalCost())) {
      warnings.add("Some costs are notional: a subscription paid.");
    }
    if (runs.stream().anyMatch(Run::openNetwork)) {
      warnings.add(AgentRunner.OPEN_NETWORK_NOTICE);
    }
    var standings =
        IntStream.range(0, contest.challengers().size()).mapToObj(this::standing).toList();
    return new Memo(
        contest.id(), contest.base(), contest.incumbent().name(), standings, List.copyOf(warnings));
  }

  static Optional<String> harnessWarning(Agent agent) {
    boolean justAProgram =
        agent.backend().equals(CommandBackend.ID)
            && agent.model() == null
            && !OWN_CLI.containsKey(agent.family());
    return justAProgram || agent.backend().equals(OWN_CLI.get(agent.family()))
        ? Optional.empty()
        : Optional.of(
            agent.name()
                + " ran outside its own vendor's CLI, under "
                + agent.backend()
                + ". That measures the harness as much as the model.");
  }

  private Memo.Standing standing(int index) {
    var name = contest.challengers().get(index).name();
    var pairs = contest.heats().stream().map(heat -> heat.pairs().get(index)).toList();
    var reviews = pairs.stream().map(pair -> new Contests(store).review(pair.review())).toList();
    var winners = reviews.stream().flatMap(review -> Stream.ofNullable(review.winner())).toList();
    var score = Memo.Score.of(winners);
    var interval = Interval.wilson(score.wins(), score.wins() + score.losses());
    var dimensions = new LinkedHashMap<String, Memo.Score>();
    for (var dimension : contest.dimensions()) {
      dimensions.put(
          dimension,
          Memo.Score.of(
              reviews.stream()
                  .flatMap(review ->
                      review
                          .agreed(
                              opinion -> opinion.dimensions().getOrDefault(dimension, Winner.TIE))
                          .stream())
                  .toList()));
    }
    var ratios =
        contest.heats().stream()
            .flatMap(heat ->
                cost(heat.side())
                    .filter(usd -> usd > 0)
                    .flatMap(usd -> cost(heat.pairs().get(index).side()).map(other -> other / usd))
                    .stream())
            .toList();
    var own = faults(pairs.stream().map(Contest.Pair::side).toList());
    var incumbents = faults(contest.heats().stream().map(Contest.Heat::side).toList());
    boolean better = interval.low() > 0.5;
    boolean worse = interval.high() < 0.5;
    boolean reliable =
        own.failedRuns() + own.rejected() <= incumbents.failedRuns() + incumbents.rejected();
    var grounds =
        better
            ? "It wins more pairs than chance explains"
                + (reliable ? "." : ", but fails or is rejected more often.")
            : worse
                ? "It loses more pairs than chance explains."
                : "No winner: the interval includes an even split.";
    return new Memo.Standing(
        name,
        better && reliable,
        better ? name : worse ? contest.incumbent().name() : null,
        grounds,
        score,
        pairs.size() - winners.size(),
        interval,
        dimensions,
        Median.of(ratios).orElse(null),
        own,
        incumbents);
  }

  private Memo.Faults faults(List<String> sides) {
    int failed = 0;
    int rejected = 0;
    for (var side : sides) {
      if (run(side).filter(run -> run.outcome() != Outcome.FINISHED).isPresent()) {
        failed++;
      } else if (new Attempts(store)
          .latest(side)
          .filter(
              last -> last.state() == Attempt.State.REJECTED && !PairJudging.wasLeftUnjudged(last))
          .isPresent()) {
        rejected++;
      }
    }
    return new Memo.Faults(failed, rejected);
  }

  private Optional<Double> cost(String side) {
    return run(side).map(run -> run.telemetry().costUsd());
  }

  private Optional<Run> run(String side) {
    return new Attempts(store)
        .latest(side)
        .filter(Attempt::inContest)
        .flatMap(last -> new Runs(store).find(last.work().run()));
  }
}
