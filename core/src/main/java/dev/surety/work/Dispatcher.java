package dev.surety.work;

import dev.surety.agent.Agent;
import dev.surety.agent.Role;
import dev.surety.base.Plural;
import dev.surety.config.WorkSettings;
import dev.surety.ticket.Filing;
import dev.surety.ticket.Ticket;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/// The board's agenda: it finishes the attempts that are under way, then starts the ready tickets.
public final class Dispatcher implements Agenda {
  /// On the tickets that an A/B comparison makes for itself.
  public static final String AB = "ab";

  private final Site site;
  private final Crew crew;
  private final Destination destination;
  private final Building building;
  private final FollowUps followUps;
  private final Landing landing;
  private final Predicate<String> concerns;
  private final boolean starts;

  private Dispatcher(
      Site site, Crew crew, Destination destination, Predicate<String> concerns, boolean starts) {
    this.site = site;
    this.crew = crew;
    this.destination = destination;
    this.concerns = concerns;
    this.starts = starts;
    building = new Building(site, crew);
    followUps = new FollowUps(site, crew);
    landing = new Landing(site, destination);
  }

  /// Refuses, before anything is spent, if the tickets that are ready or may come have no team.
  public static Dispatcher ofBoard(Site site, Crew crew, Destination destination, boolean watch) {
    var dispatcher = new Dispatcher(site, crew, destination, _ -> true, true);
    var roles = crew.roles();
    var team = new LinkedHashSet<Agent>();
    if (watch || !dispatcher.ready(Roles.BUILT, 1).isEmpty()) {
      team.addAll(roles.team());
    }
    if (watch || !dispatcher.ready(Roles.SCOUTED, 1).isEmpty()) {
      team.add(roles.scout());
    }
    crew.check(List.copyOf(team));
    return dispatcher;
  }

  /// Only carries on the attempts at these tickets.
  public static Dispatcher finishing(
      Site site, Crew crew, Destination destination, Set<String> tickets) {
    return new Dispatcher(site, crew, destination, tickets::contains, false);
  }

  @Override
  public List<Step> steps(Set<String> resting) {
    var active = site.attempts().inPlay();
    var steps = new ArrayList<Step>();
    for (var attempt : active) {
      if (concerns.test(attempt.ticket()) && !resting.contains(attempt.ticket())) {
        var pending =
            attempt.state() == Attempt.State.REVIEWING && isOurs(attempt)
                ? followUps.steps(attempt)
                : List.<Step>of();
        steps.addAll(
            pending.isEmpty()
                ? List.of(new Step(attempt.ticket(), Optional.empty(), () -> advance(attempt)))
                : pending);
      }
    }
    if (starts && !resting.contains(Held.EVERYTHING)) {
      var taken = new HashSet<>(resting);
      active.forEach(attempt -> taken.add(attempt.ticket()));
      startable(Roles.BUILT, room(active), taken)
          .forEach(ticket -> steps.add(build(ticket, active)));
      startable(Roles.SCOUTED, site.parallel(), taken)
          .forEach(ticket -> steps.add(start(ticket, Role.SCOUT, crew.roles().scout())));
    }
    return steps;
  }

  /// Building further ahead of landing would only make bases stale.
  private long room(List<Attempt> active) {
    return site.parallel()
        - active.stream()
            .filter(
                attempt -> attempt.state().isUnderWay() && attempt.start().role() == Role.BUILDER)
            .count();
  }

  private Stream<Ticket> startable(List<String> types, long room, Set<String> taken) {
    return room <= 0
        ? Stream.empty()
        : ready(types, (int) room + taken.size()).stream()
            .filter(ticket -> !taken.contains(ticket.id()))
            .limit(room);
  }

  private List<Ticket> ready(List<String> types, int limit) {
    var board = site.board();
    var unassigned = board.ready().type(types).assignee(List.of(""));
    return board.page(
        unassigned.withoutLabel(List.of(FollowUps.LABEL, AB, Bugs.UNLANDED, Filing.NEEDS_PERSON)),
        0,
        limit);
  }

  private Step build(Ticket ticket, List<Attempt> active) {
    long awaiting =
        active.stream()
            .filter(
                attempt -> !attempt.state().isUnderWay() && attempt.state() != Attempt.State.STUCK)
            .count();
    if (awaiting >= site.config().get(WorkSettings.AWAITING)) {
      return held(
          ticket,
          Held.everything(
              Plural.of(awaiting, "change")
                  + " already wait for a person, which is the limit of work.awaiting"));
    }
    if (depth(ticket) > site.config().get(WorkSettings.DEPTH)) {
      return held(
          ticket,
          Held.because("It ends a chain of filed bugs that is longer than work.depth allows"));
    }
    var refused =
        site.attempts().failedSoFar(ticket.id()).stream()
            .filter(attempt -> attempt.state() == Attempt.State.REFUSED)
            .toList();
    var reasons = new ArrayList<String>();
    for (var builder : crew.roles().builders()) {
      var refusal =
          site.access()
              .refusal(builder)
              .or(() ->
                  refused.stream()
                      .filter(attempt -> attempt.start().agent().equals(builder.name()))
                      .map(attempt -> attempt.reasons().getFirst())
                      .findFirst());
      if (refusal.isEmpty()) {
        return start(ticket, Role.BUILDER, builder);
      }
      reasons.add(refusal.get());
    }
    return held(ticket, Held.because("No builder may take it. " + String.join(" ", reasons)));
  }

  private int depth(Ticket ticket) {
    var seen = new HashSet<String>();
    var next = Optional.of(ticket);
    while (next.isPresent()
        && next.get().fields().text("created_by").equals(Filing.SURETY)
        && seen.add(next.get().id())) {
      next =
          next.get().links().stream()
              .filter(link -> link.type().equals("discovered-from"))
              .findFirst()
              .flatMap(link -> site.board().find(link.target()));
    }
    return seen.size();
  }

  private static Step held(Ticket ticket, Held why) {
    return new Step(
        ticket.id(),
        Optional.empty(),
        () -> {
          throw why;
        });
  }

  private Step start(Ticket ticket, Role role, Agent agent) {
    return new Step(
        ticket.id(),
        Optional.of(agent),
        () -> {
          var tip = destination.tip();
          building.requireReviewedSpec(ticket, tip);
          // Another scheduler may have taken it, and landed it, since it was listed.
          if (!site.board().require(ticket.id()).equals(ticket)) {
            return;
          }
          building
              .begin(ticket.id(), role, agent, tip, "")
              .ifPresent(attempt -> building.run(attempt, agent));
        });
  }

  private void advance(Attempt listed) {
    var attempt = site.attempts().find(listed.ticket(), listed.number()).orElseThrow();
    if (attempt.state() != listed.state()) {
      return;
    }
    if (!isOurs(attempt)) {
      withdraw(attempt);
      return;
    }
    switch (attempt.state()) {
      // Whoever builds holds the ticket's lock, so that scheduler has gone.
      case BUILDING ->
          new Outcomes(site).interrupt(attempt, "The scheduler stopped during the run");
      case BUILT -> followUps.open(attempt);
      case REVIEWING -> {
        if (followUps.steps(attempt).isEmpty()) {
          followUps.conclude(attempt);
        }
      }
      case LANDING -> landing.land(attempt);
      case WAITING, UNVOUCHED, PROPOSED, STUCK -> landing.lookAgain(attempt);
      case LANDED, REPORTED, ENTERED, REJECTED, REFUSED, INTERRUPTED, WITHDRAWN -> {}
    }
  }

  private void withdraw(Attempt attempt) {
    var tip = destination.tip();
    if (!landing.hadLanded(attempt, tip)) {
      var head = attempt.work().head();
      new Outcomes(site)
          .withdraw(attempt, !head.isEmpty() && site.branches().contains(tip.id(), head));
    }
  }

  private boolean isOurs(Attempt attempt) {
    return site.board().find(attempt.ticket()).filter(Outcomes::isOurs).isPresent();
  }
}
