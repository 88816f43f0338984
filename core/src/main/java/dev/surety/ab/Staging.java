package dev.surety.ab;

import dev.surety.agent.Agent;
import dev.surety.agent.Role;
import dev.surety.base.UserError;
import dev.surety.git.Commit;
import dev.surety.ticket.Filing;
import dev.surety.ticket.Link;
import dev.surety.ticket.Ticket;
import dev.surety.work.Building;
import dev.surety.work.Crew;
import dev.surety.work.Destination;
import dev.surety.work.Dispatcher;
import dev.surety.work.Held;
import dev.surety.work.Roles;
import dev.surety.work.Site;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Sets a comparison up: checks all that it needs, then claims its tickets and files its own.
///
/// @param judge empty to choose one for each pair
public record Staging(
    Site site, Crew crew, Agent incumbent, List<Agent> challengers, Optional<Agent> judge) {
  public Contest stage(
      List<Ticket> tickets, List<String> dimensions, boolean lands, Destination destination) {
    var team = new LinkedHashSet<Agent>();
    boolean builds = tickets.stream().map(Staging::role).toList().contains(Role.BUILDER);
    for (var agent : Stream.concat(Stream.of(incumbent), challengers.stream()).toList()) {
      team.addAll(builds ? crew.roles().team(agent) : List.of(agent));
    }
    challengers.forEach(challenger -> team.add(judgeOf(challenger)));
    crew.check(List.copyOf(team));
    Commit base;
    try {
      base = destination.tip();
      tickets.forEach(ticket -> new Building(site, crew).requireReviewedSpec(ticket, base));
    } catch (Held held) {
      throw new UserError("The comparison cannot start", held.getMessage() + ".");
    }
    return site.store()
        .transaction(() -> {
          var names = challengers.stream().map(Agent::name).collect(Collectors.joining(", "));
          var memo =
              file(
                  "Memo: " + names + " against " + incumbent.name(),
                  Optional.empty(),
                  "memo",
                  List.of());
          var heats = tickets.stream().map(ticket -> heat(ticket, memo)).toList();
          var contest =
              new Contest(
                  memo,
                  site.now(),
                  base.id(),
                  incumbent,
                  challengers,
                  dimensions,
                  lands,
                  heats,
                  List.of());
          new Contests(site.store()).save(contest);
          return contest;
        });
  }

  private Contest.Heat heat(Ticket ticket, String memo) {
    var blockers = site.board().blockers(ticket);
    if (!blockers.isEmpty()
        || site.attempts()
            .latest(ticket.id())
            .filter(last -> last.state().isActive())
            .isPresent()) {
      throw new UserError(
          ticket.id()
              + (blockers.isEmpty()
                  ? " has an attempt under way"
                  : " waits for " + String.join(", ", blockers)),
          "Compare on tickets that `surety ticket ready` lists.");
    }
    site.board().claim(ticket.id(), Filing.SURETY);
    var parent = Optional.of(ticket.id());
    var side = file("Side " + incumbent.name() + ": " + ticket.title(), parent, "side", List.of());
    var pairs = new ArrayList<Contest.Pair>();
    for (var challenger : challengers) {
      var other =
          file("Side " + challenger.name() + ": " + ticket.title(), parent, "side", List.of());
      var review = file("Blind review: " + ticket.title(), parent, "review", List.of(side, other));
      site.board().link(new Link(memo, review, Link.BLOCKS), Filing.SURETY);
      pairs.add(new Contest.Pair(challenger, other, judgeOf(challenger), review));
    }
    return new Contest.Heat(ticket.id(), role(ticket), side, pairs);
  }

  private String file(String title, Optional<String> parent, String label, List<String> blockers) {
    var draft =
        Filing.draft("task", title, "", Dispatcher.AB, label).with("assignee", Filing.SURETY);
    var id = site.board().create(draft, parent, Filing.SURETY).id();
    blockers.forEach(
        blocker -> site.board().link(new Link(id, blocker, Link.BLOCKS), Filing.SURETY));
    return id;
  }

  /// One of neither side's family, or else at least neither side itself.
  private Agent judgeOf(Agent challenger) {
    var sides = List.of(incumbent, challenger);
    return judge.orElseGet(() ->
        crew.roles().judges().stream()
            .min(
                Comparator.comparing((Agent agent) -> !isNeutral(agent, sides))
                    .thenComparing(sides::contains))
            .orElseThrow(
                () -> new UserError("No agent can judge the pairs", "Name one with --judge.")));
  }

  static boolean isNeutral(Agent judge, List<Agent> sides) {
    return !judge.family().equals(Agent.UNKNOWN_FAMILY)
        && sides.stream().noneMatch(side -> side.family().equals(judge.family()));
  }

  private static Role role(Ticket ticket) {
    return Roles.of(ticket)
        .orElseThrow(() ->
            new UserError(
                ticket.id() + " is of the type " + ticket.type() + ", which no agent takes",
                "Choose from "
                    + String.join(", ", Roles.BUILT)
                    + ", "
                    + String.join(", ", Roles.SCOUTED)
                    + "."));
  }
}
