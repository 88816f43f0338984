package dev.surety.work;

import dev.surety.base.Plural;
import dev.surety.config.WorkSettings;
import dev.surety.git.Commit;
import dev.surety.ledger.Actor;
import dev.surety.patrol.Alert;
import dev.surety.ticket.Fields;
import dev.surety.ticket.Filing;
import dev.surety.ticket.Ticket;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The ends that an attempt can come to. Each changes the attempt, its ticket and the ledger in one
/// transaction, and leaves alone a ticket that a person has taken back.
record Outcomes(Site site) {
  static final String LANDED = "landed";

  /// The ledger's record of an attempt's end.
  private record Ending(
      int attempt,
      Attempt.State state,
      String agent,
      String fingerprint,
      String base,
      String head,
      String commit,
      List<String> reasons,
      List<FollowUp> followUps) {}

  private static final String BLOCKED = "blocked";

  static boolean isOurs(Ticket ticket) {
    return ticket.assignee().equals(Filing.SURETY)
        && List.of(Ticket.IN_PROGRESS, BLOCKED).contains(ticket.status());
  }

  static Fields unlabelled(Fields fields, String label) {
    return fields.withTexts(
        "labels", fields.texts("labels").stream().filter(other -> !other.equals(label)).toList());
  }

  private static Fields labelled(Fields fields, String label) {
    return fields.withTexts(
        "labels", Stream.concat(fields.texts("labels").stream(), Stream.of(label)).toList());
  }

  /// Frees the ticket, at no cost to its attempts.
  void interrupt(Attempt attempt, String reason) {
    site.store()
        .atomically(() -> {
          site.save(attempt.in(Attempt.State.INTERRUPTED, List.of(reason)));
          ifOurs(attempt, site.board()::reopen);
        });
  }

  /// Frees the ticket for another attempt, if it has any left.
  void reject(Attempt attempt, List<String> reasons) {
    int tries = attempt.start().tries();
    var spent = site.spending().ticketIsSpent(attempt.ticket(), attempt.start().since());
    if (attempt.inContest()) {
      giveUp(attempt, reasons);
    } else if (tries >= site.config().get(WorkSettings.ATTEMPTS) || spent.isPresent()) {
      var limit = spent.orElse("Given up after " + Plural.of(tries, "attempt"));
      giveUp(attempt, Stream.concat(Stream.of(limit), reasons.stream()).toList());
    } else {
      retry(attempt.in(Attempt.State.REJECTED, reasons));
    }
  }

  void refuse(Attempt attempt, String reason) {
    retry(attempt.in(Attempt.State.REFUSED, List.of(reason)));
  }

  private void retry(Attempt ended) {
    keepBranch(ended);
    site.store()
        .atomically(() -> {
          end(ended);
          comment(ended, "was " + ended.state().id());
          ifOurs(ended, site.board()::reopen);
        });
    site.log(
        ended.ticket()
            + ": attempt "
            + ended.number()
            + " was "
            + ended.state().id()
            + ". "
            + summary(ended));
  }

  /// Tries no more. A side of an A/B pair has lost, and any other ticket waits for a person.
  void giveUp(Attempt attempt, List<String> reasons) {
    if (attempt.inContest()) {
      keepBranch(attempt);
      var lost = attempt.in(Attempt.State.REJECTED, reasons);
      finish(lost, "Rejected. " + summary(lost));
    } else {
      hold(attempt.in(Attempt.State.STUCK, reasons));
    }
  }

  /// Leaves the attempt, in the state that it has been given, to a person.
  void hold(Attempt attempt) {
    keepBranch(attempt);
    site.store()
        .atomically(() -> {
          end(attempt);
          comment(attempt, "waits for a person (" + Overview.command(attempt) + ")");
          ifOurs(
              attempt,
              id ->
                  site.board()
                      .update(
                          id,
                          fields -> labelled(fields, Filing.NEEDS_PERSON).with("status", BLOCKED)));
        });
    site.notifier()
        .send(
            new Alert(
                "waiting",
                attempt.ticket(),
                attempt.ticket()
                    + " waits for a person. "
                    + summary(attempt)
                    + " Next: "
                    + Overview.command(attempt)));
  }

  /// Sends a change that waited on to landing.
  void release(Attempt attempt) {
    site.store()
        .atomically(() -> {
          site.save(attempt.in(Attempt.State.LANDING, List.of()));
          ifOurs(
              attempt,
              id ->
                  site.board()
                      .update(
                          id,
                          fields ->
                              unlabelled(fields, Filing.NEEDS_PERSON)
                                  .with("status", Ticket.IN_PROGRESS)));
        });
  }

  void report(Attempt attempt) {
    site.store()
        .atomically(() -> {
          site.board().comment(attempt.ticket(), attempt.start().agent(), attempt.work().claim());
          finish(
              attempt.in(Attempt.State.REPORTED, List.of()),
              "Reported on by " + attempt.start().agent());
        });
    site.log(attempt.ticket() + ": reported on by " + attempt.start().agent());
  }

  void enter(Attempt attempt) {
    finish(
        attempt.in(Attempt.State.ENTERED, List.of()),
        "Passed the rules, the tests and the guardian");
  }

  /// Branches go first: after a kill, only an attempt that is still active is looked at again.
  void landed(Attempt attempt, String commit, String branch) {
    var reason = "Landed on " + branch + " as " + commit;
    site.branches().discard(site.attempts().of(attempt.ticket()));
    site.store()
        .atomically(() -> {
          new Bugs(site)
              .closeAll(
                  attempt.ticket(),
                  "Cleared by attempt " + attempt.number() + " of " + attempt.ticket());
          finish(
              attempt.with(attempt.delivery().of(commit)).in(Attempt.State.LANDED, List.of()),
              reason);
        });
    site.log(attempt.ticket() + ": landed on " + branch + " as " + Commit.abbreviate(commit));
  }

  /// Drops an attempt whose ticket a person has closed or reopened. Its branch stays.
  ///
  /// @param merged whether the person has merged its commit by hand
  void withdraw(Attempt attempt, boolean merged) {
    site.store()
        .atomically(() -> {
          end(attempt.in(Attempt.State.WITHDRAWN, attempt.reasons()));
          attempt
              .followUps()
              .forEach(followUp ->
                  site.board().close(followUp.ticket(), "The attempt was withdrawn", true));
          var ticket = site.board().find(attempt.ticket());
          ticket.ifPresent(found ->
              site.board().update(found.id(), fields -> unlabelled(fields, Filing.NEEDS_PERSON)));
          if (merged) {
            new Bugs(site).release(attempt.ticket());
          } else if (ticket.map(Ticket::isClosed).orElse(true)) {
            new Bugs(site)
                .closeAll(attempt.ticket(), attempt.ticket() + " was closed without the change");
          }
        });
  }

  void keepBranch(Attempt attempt) {
    if (!attempt.branch().isEmpty() && site.branches().find(attempt.branch()).isEmpty()) {
      var _ =
          site.branches()
              .move(
                  attempt.branch(),
                  Optional.empty(),
                  site.repository().commit(attempt.work().head()));
    }
  }

  /// Only `surety ticket done` closes a ticket that has a spec. It stays assigned, so nobody takes
  /// it.
  private void finish(Attempt ended, String reason) {
    site.store()
        .atomically(() -> {
          end(ended);
          var ticket =
              site.board()
                  .update(ended.ticket(), fields -> unlabelled(fields, Filing.NEEDS_PERSON));
          if (ended.state() == Attempt.State.LANDED) {
            site.board().update(ticket.id(), fields -> labelled(fields, LANDED));
          }
          if (!site.hasSpec(ticket)) {
            site.board().close(ticket.id(), reason, true);
          } else if (!ticket.isClosed()) {
            site.board()
                .comment(
                    ticket.id(),
                    Filing.SURETY,
                    reason + ". It stays open until `surety ticket done` passes.");
            site.board()
                .update(
                    ticket.id(),
                    fields -> fields.with("status", Ticket.OPEN).with("assignee", Filing.SURETY));
          }
        });
  }

  private void end(Attempt attempt) {
    site.save(attempt);
    var start = attempt.start();
    site.ledger()
        .append(
            attempt.state() == Attempt.State.LANDED ? "landing" : "attempt",
            attempt.ticket(),
            Actor.SURETY,
            new Ending(
                attempt.number(),
                attempt.state(),
                start.agent(),
                start.fingerprint(),
                start.base(),
                attempt.work().head(),
                attempt.delivery().commit(),
                attempt.reasons(),
                attempt.followUps()));
  }

  private void comment(Attempt attempt, String what) {
    var reasons =
        attempt.reasons().stream().map(reason -> "\n- " + reason).collect(Collectors.joining());
    var kept =
        attempt.branch().isEmpty() ? "" : "\nIts work is on the branch " + attempt.branch() + ".";
    site.board()
        .comment(
            attempt.ticket(),
            Filing.SURETY,
            "Attempt "
                + attempt.number()
                + " by "
                + attempt.start().agent()
                + " "
                + what
                + ":"
                + reasons
                + kept);
  }

  private static String summary(Attempt attempt) {
    var reasons = attempt.reasons();
    return reasons.stream()
            .limit(2)
            .map(reason -> reason.endsWith(".") ? reason : reason + ".")
            .collect(Collectors.joining(" "))
        + (reasons.size() > 2 ? " And " + (reasons.size() - 2) + " more." : "");
  }

  private void ifOurs(Attempt attempt, Consumer<String> change) {
    site.board().find(attempt.ticket()).filter(Outcomes::isOurs).map(Ticket::id).ifPresent(change);
  }
}
