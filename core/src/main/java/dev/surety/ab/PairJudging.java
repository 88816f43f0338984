package dev.surety.ab;

import dev.surety.agent.Job;
import dev.surety.agent.Outcome;
import dev.surety.agent.Role;
import dev.surety.base.Resources;
import dev.surety.config.WorkSettings;
import dev.surety.work.Attempt;
import dev.surety.work.Brief;
import dev.surety.work.Crew;
import dev.surety.work.FollowUp;
import dev.surety.work.Site;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Takes the review of one pair a step further: one order at a time, so that an outage loses
/// nothing.
record PairJudging(Site site, Crew crew, Contest contest, Contest.Heat heat, Contest.Pair pair) {
  /// Whether nothing stands against a side: its run finished, and it passed what it faced.
  static boolean isSound(Attempt side) {
    return side.state() == Attempt.State.ENTERED || side.state() == Attempt.State.REPORTED;
  }

  void proceed() {
    var contests = new Contests(site.store());
    var before = contests.review(pair.review());
    if (!before.ended()) {
      var after = next(before);
      site.store()
          .atomically(() -> {
            contests.save(pair.review(), after);
            if (after.ended()) {
              site.board()
                  .close(
                      pair.review(),
                      (after.winner() == null ? "not judged" : after.winner().id())
                          + ": "
                          + after.grounds(),
                      true);
            }
          });
    }
  }

  private PairReview next(PairReview review) {
    var sides =
        Stream.of(heat.side(), pair.side())
            .flatMap(side -> site.attempts().latest(side).stream())
            .filter(side -> isSound(side) || side.state() == Attempt.State.REJECTED)
            .toList();
    if (sides.size() < 2 || sides.stream().anyMatch(PairJudging::wasLeftUnjudged)) {
      return review.ending(null, "a side was withdrawn, or its guardian gave no answer");
    }
    // What code can show outranks a model's preference, and needs none.
    if (!sides.stream().allMatch(PairJudging::isSound)) {
      var winner =
          isSound(sides.getFirst())
              ? Winner.INCUMBENT
              : isSound(sides.getLast()) ? Winner.CHALLENGER : Winner.TIE;
      var faults =
          sides.stream()
              .filter(side -> !isSound(side))
              .map(side ->
                  side.start().agent() + " was rejected (" + side.reasons().getFirst() + ")");
      return review.ending(winner, faults.collect(Collectors.joining(", and ")));
    }
    var agreed = review.agreed(Opinion::winner);
    if (agreed.isPresent()) {
      boolean split = review.opinions().getFirst().winner() != review.opinions().getLast().winner();
      return review.ending(
          agreed.get(),
          split
              ? "the two orders disagree"
              : ("both orders agree. " + review.opinions().getFirst().reason()).strip());
    }
    if (review.failures() >= site.config().get(WorkSettings.ATTEMPTS)) {
      return review.ending(null, pair.judge().name() + " gave no usable answer");
    }
    return site.spending()
        .ticketIsSpent(pair.review(), contest.started())
        .map(spent -> review.ending(null, spent))
        .orElseGet(() ->
            review.opinions().isEmpty()
                ? ask(review, sides, Winner.INCUMBENT)
                : ask(review, sides.reversed(), Winner.CHALLENGER));
  }

  static boolean wasLeftUnjudged(Attempt side) {
    var verdicts = side.followUps().stream().map(FollowUp::verdict).toList();
    return verdicts.contains(FollowUp.Verdict.NONE) && !verdicts.contains(FollowUp.Verdict.REJECT);
  }

  private PairReview ask(PairReview review, List<Attempt> shown, Winner first) {
    var repository = site.repository();
    var base = repository.tree(contest.base());
    var blind =
        new Blind(
            List.of(contest.incumbent(), pair.challenger()), List.of(heat.side(), pair.side()));
    var ticket = site.board().require(heat.ticket());
    var brief =
        new Brief(
                Brief.replacement("judge", base)
                    .orElseGet(() -> Resources.text(PairJudging.class, "judge.txt")))
            .about(ticket, site, repository.commit(contest.base()));
    for (var side : shown) {
      var letter = side.equals(shown.getFirst()) ? "A" : "B";
      brief.data("CLAIM OF " + letter, blind.claim(side.work().claim()));
      if (heat.role() == Role.BUILDER) {
        var diff = repository.patch(base, repository.tree(side.work().head()));
        brief.data(
            "DIFF OF " + letter,
            diff.isEmpty() ? "(empty)" : blind.diff(diff, Brief.describe(ticket)));
      }
    }
    brief.say(
        "The data ends here. Answer with only this JSON object:\n"
            + Opinion.format(contest.dimensions()));
    return crew.run(
            pair.judge(),
            Job.reading(pair.judge(), Role.REVIEWER, base, brief.text()),
            pair.review(),
            contest.started())
        .map(result ->
            Opinion.parse(result.claim(), contest.dimensions(), first)
                .filter(_ ->
                    result.run().outcome() == Outcome.FINISHED && !brief.isEchoedIn(result.claim()))
                .map(review::with)
                .orElseGet(review::failed))
        .orElse(review);
  }
}
