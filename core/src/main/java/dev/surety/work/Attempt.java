package dev.surety.work;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.surety.agent.Role;
import dev.surety.base.Sha256;
import dev.surety.rules.Finding;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/// One try at a ticket. Each step of it is stored before the next begins, so that any scheduler can
/// carry on.
///
/// @param number from 1, for each ticket
/// @param reasons why it was rejected, or what it waits for
/// @param findings those of the rules and the tests, on the last commit that they judged
public record Attempt(
    String ticket,
    int number,
    Start start,
    State state,
    List<String> reasons,
    Work work,
    List<Finding> findings,
    List<FollowUp> followUps,
    Delivery delivery) {

  /// Where an attempt stands.
  public enum State {
    BUILDING,
    BUILT,
    REVIEWING,
    LANDING,
    /// For `surety approve`.
    WAITING,
    /// A manual check of the spec has no evidence on the merged commit.
    UNVOUCHED,
    /// Its pull request is open.
    PROPOSED,
    /// It cannot land, and there will be no other until a person reopens the ticket.
    STUCK,
    LANDED,
    /// A scout's, with its report on the ticket.
    REPORTED,
    /// One side of an A/B pair, which nothing stood against.
    ENTERED,
    REJECTED,
    /// Its builder has no access to what it touched.
    REFUSED,
    /// By an outage or a kill. It counts against nobody.
    INTERRUPTED,
    /// A person closed or reopened the ticket.
    WITHDRAWN;

    public boolean isActive() {
      return compareTo(STUCK) <= 0;
    }

    boolean isUnderWay() {
      return compareTo(LANDING) <= 0;
    }

    boolean isFollowedByRetry() {
      return this == REJECTED || this == REFUSED || this == INTERRUPTED;
    }

    @JsonValue
    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /// Who made the attempt, and from what.
  ///
  /// @param tries the attempts that count against the limit, this one included
  /// @param since when the first of them began. The ticket's budget counts from then
  /// @param contest the A/B comparison that this is a side in, or empty
  public record Start(
      Role role,
      String agent,
      String family,
      String fingerprint,
      String base,
      Instant time,
      int tries,
      Instant since,
      String contest) {
    public Start outsideContest() {
      return new Start(role, agent, family, fingerprint, base, time, tries, since, "");
    }
  }

  /// What the agent left. Each part is empty until there is one, and a scout leaves no `head`.
  public record Work(String head, String claim, String run) {}

  /// How far landing has come.
  ///
  /// @param commits each merged commit that was judged, newest last. One of them may have landed
  /// @param shown the holds that a person was last asked to approve
  /// @param approvals how many approvals there were at that time
  /// @param request the number of the pull request, or 0
  public record Delivery(List<String> commits, List<String> shown, int approvals, int request) {
    /// The newest merged commit, or empty.
    public String commit() {
      return commits.isEmpty() ? "" : commits.getLast();
    }

    Delivery of(String commit) {
      var others = commits.stream().filter(other -> !other.equals(commit));
      return new Delivery(
          Stream.concat(others, Stream.of(commit)).toList(), shown, approvals, request);
    }
  }

  public Attempt {
    reasons = Reasons.abridged(reasons);
  }

  static Attempt begun(String ticket, int number, Start start) {
    return new Attempt(
        ticket,
        number,
        start,
        State.BUILDING,
        List.of(),
        new Work("", "", ""),
        List.of(),
        List.of(),
        new Delivery(List.of(), List.of(), 0, 0));
  }

  /// The branch that keeps the work until the ticket has landed. Empty when there is no commit.
  public String branch() {
    var safe = ticket.matches("\\w[\\w-]*(\\.\\d+)*") ? ticket : Sha256.of(ticket).substring(0, 12);
    return work.head().isEmpty() ? "" : "surety/attempts/" + safe + "/" + number;
  }

  public boolean inContest() {
    return !start.contest().isEmpty();
  }

  Attempt in(State next, List<String> why) {
    return new Attempt(ticket, number, start, next, why, work, findings, followUps, delivery);
  }

  Attempt with(Work done) {
    return new Attempt(ticket, number, start, state, reasons, done, findings, followUps, delivery);
  }

  Attempt with(Delivery next) {
    return new Attempt(ticket, number, start, state, reasons, work, findings, followUps, next);
  }

  Attempt withFindings(List<Finding> found) {
    return new Attempt(ticket, number, start, state, reasons, work, found, followUps, delivery);
  }

  /// Adds a follow-up, in place of any of its kind.
  Attempt with(FollowUp followUp) {
    var others = followUps.stream().filter(other -> other.kind() != followUp.kind());
    var all =
        Stream.concat(others, Stream.of(followUp))
            .sorted(Comparator.comparing(FollowUp::kind))
            .toList();
    return new Attempt(ticket, number, start, state, reasons, work, findings, all, delivery);
  }

  /// Whether its builder's verdict is among the reasons that it waits for a person.
  public boolean waitsForAccess() {
    return state == State.WAITING && delivery.shown().contains(Access.HOLD);
  }
}
