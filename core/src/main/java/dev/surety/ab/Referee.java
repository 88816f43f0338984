package dev.surety.ab;

import dev.surety.agent.Agent;
import dev.surety.ledger.Actor;
import dev.surety.patrol.Alert;
import dev.surety.ticket.Filing;
import dev.surety.ticket.Ticket;
import dev.surety.work.Agenda;
import dev.surety.work.Attempt;
import dev.surety.work.Building;
import dev.surety.work.Crew;
import dev.surety.work.FollowUps;
import dev.surety.work.Site;
import dev.surety.work.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/// The agenda of the unfinished comparisons: sides, then reviews, then each ticket's winner, then
/// the memo. A [Dispatcher] takes each side through the rules, the tests and the guardian.
public record Referee(Site site, Crew crew) implements Agenda {
  @Override
  public List<Step> steps(Set<String> resting) {
    var steps = new ArrayList<Step>();
    for (var contest : contests().unfinished()) {
      var open =
          contest.heats().stream()
              .filter(heat -> !contest.settled().contains(heat.ticket()))
              .toList();
      if (open.isEmpty()) {
        steps.add(new Step(contest.id(), Optional.empty(), () -> conclude(contest)));
      }
      open.forEach(heat -> add(contest, heat, steps));
    }
    return steps;
  }

  private void add(Contest contest, Contest.Heat heat, List<Step> steps) {
    var unjudged =
        heat.pairs().stream().filter(pair -> !contests().review(pair.review()).ended()).toList();
    if (unjudged.isEmpty()) {
      steps.add(new Step(heat.ticket(), Optional.empty(), () -> settle(contest.id(), heat)));
      return;
    }
    boolean incumbentIsDone = addSide(contest, heat, heat.side(), contest.incumbent(), steps);
    for (var pair : unjudged) {
      if (addSide(contest, heat, pair.side(), pair.challenger(), steps) && incumbentIsDone) {
        steps.add(
            new Step(
                pair.review(),
                Optional.of(pair.judge()),
                new PairJudging(site, crew, contest, heat, pair)::proceed));
      }
    }
  }

  /// Adds the step that runs a side, if it is to be run. True once the side is over.
  private boolean addSide(
      Contest contest, Contest.Heat heat, String side, Agent agent, List<Step> steps) {
    var ticket = site.board().require(side);
    if (site.attempts().latest(side).filter(last -> last.state().isActive()).isPresent()) {
      return false;
    }
    if (Building.isFree(ticket)) {
      var building = new Building(site, crew);
      steps.add(
          new Step(
              side,
              Optional.of(agent),
              () ->
                  building
                      .begin(
                          side,
                          heat.role(),
                          agent,
                          site.repository().commit(contest.base()),
                          contest.id())
                      .ifPresent(attempt -> building.run(attempt, agent))));
    }
    return ticket.isClosed();
  }

  /// Puts at most one side forward, or gives the ticket back to the board.
  private void settle(String id, Contest.Heat heat) {
    site.store()
        .atomically(() -> {
          var contest = contests().find(id).orElseThrow();
          if (contest.settled().contains(heat.ticket())) {
            return;
          }
          contests().save(contest.withSettled(heat.ticket()));
          var ticket = site.board().require(heat.ticket());
          if (ticket.status().equals(Ticket.IN_PROGRESS)
              && ticket.assignee().equals(Filing.SURETY)
              && site.attempts()
                  .latest(ticket.id())
                  .filter(last -> last.state().isActive())
                  .isEmpty()) {
            best(heat)
                .filter(_ -> contest.lands())
                .ifPresentOrElse(
                    side -> new FollowUps(site, crew).adopt(ticket.id(), side),
                    () -> site.board().reopen(ticket.id()));
          }
        });
  }

  /// The first challenger that won its pair, and otherwise the incumbent.
  private Optional<Attempt> best(Contest.Heat heat) {
    var winners =
        heat.pairs().stream()
            .filter(pair -> contests().review(pair.review()).winner() == Winner.CHALLENGER)
            .map(Contest.Pair::side);
    return Stream.concat(winners, Stream.of(heat.side()))
        .flatMap(side -> site.attempts().latest(side).stream())
        .filter(PairJudging::isSound)
        .findFirst();
  }

  private void conclude(Contest contest) {
    if (contests().memo(contest.id()).isPresent()) {
      return;
    }
    var memo = new Tally(site.store(), contest).memo();
    site.store()
        .atomically(() -> {
          contests().save(memo);
          site.ledger().append("comparison", contest.id(), Actor.SURETY, memo);
          site.board().update(contest.id(), fields -> fields.with("description", memo.text()));
          site.board().close(contest.id(), memo.headline(), true);
        });
    site.notifier()
        .send(new Alert("memo", contest.id(), memo.headline() + ". See " + contest.id() + "."));
  }

  private Contests contests() {
    return new Contests(site.store());
  }
}
