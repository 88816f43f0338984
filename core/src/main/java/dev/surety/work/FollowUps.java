package dev.surety.work;

import dev.surety.agent.Agent;
import dev.surety.agent.Role;
import dev.surety.ticket.Filing;
import dev.surety.ticket.Ticket;
import java.util.List;
import java.util.Optional;

/// Takes a built change through the rules and its follow-up tickets, to landing or back to the
/// board.
public record FollowUps(Site site, Crew crew) {
  /// On the review, test and verify tickets.
  static final String LABEL = "follow-up";

  /// Judges by the rules, and unless they block makes the follow-ups that the attempt lacks.
  void open(Attempt built) {
    var outcomes = new Outcomes(site);
    outcomes.keepBranch(built);
    var inspection = Inspection.byRules(site, built, site.repository().commit(built.work().head()));
    var attempt = built.withFindings(inspection.findings());
    new Bugs(site).record(attempt, "rules", inspection.findings());
    if (inspection.judgement().blocks()) {
      outcomes.reject(attempt, Bugs.reasons(inspection.findings()));
    } else if (!attempt.inContest()
        && site.access().on(attempt.start(), inspection.change())
            instanceof Access.Ruling.Refused(var reason)) {
      outcomes.refuse(attempt, reason);
    } else {
      site.store()
          .atomically(() -> site.save(filed(attempt).in(Attempt.State.REVIEWING, List.of())));
    }
  }

  /// Makes the side that won an A/B comparison an attempt at the ticket itself. A change keeps its
  /// test and its verification, and has yet to be reviewed.
  public void adopt(String ticket, Attempt side) {
    int number = site.attempts().latest(ticket).map(Attempt::number).orElse(0) + 1;
    var adopted =
        Attempt.begun(ticket, number, side.start().outsideContest())
            .with(side.work())
            .in(Attempt.State.BUILT, List.of());
    for (var followUp : side.followUps()) {
      adopted = adopted.with(followUp);
    }
    if (side.start().role() == Role.SCOUT) {
      new Outcomes(site).report(adopted);
    } else {
      site.save(adopted);
    }
  }

  /// A side of an A/B pair has no review of its own, since the pair has one.
  private Attempt filed(Attempt attempt) {
    var result = attempt;
    for (var kind : FollowUp.Kind.values()) {
      boolean has = attempt.followUps().stream().anyMatch(followUp -> followUp.kind() == kind);
      if (!has && !(attempt.inContest() && kind == FollowUp.Kind.REVIEW)) {
        result = result.with(FollowUp.pending(kind, file(attempt, kind).id()));
      }
    }
    return result;
  }

  private Ticket file(Attempt attempt, FollowUp.Kind kind) {
    var source = site.subject(attempt);
    var verb = kind.name().charAt(0) + kind.id().substring(1);
    var description =
        "Attempt "
            + attempt.number()
            + " of "
            + attempt.ticket()
            + " by "
            + attempt.start().agent()
            + ".\n\nDiff: git diff "
            + attempt.start().base()
            + " "
            + attempt.work().head()
            + "\n\nClaim:\n"
            + attempt.work().claim();
    var draft =
        Filing.draft("task", verb + ": " + source.title(), description, LABEL, kind.id())
            .with("priority", source.priority())
            .with("assignee", Filing.SURETY);
    return site.board().create(draft, Optional.of(attempt.ticket()), Filing.SURETY);
  }

  /// A step for each follow-up that is still to be done.
  List<Step> steps(Attempt attempt) {
    return attempt.followUps().stream()
        .filter(followUp -> followUp.verdict() == FollowUp.Verdict.PENDING)
        .map(followUp -> {
          var judge = judge(attempt, followUp.kind());
          return new Step(followUp.ticket(), judge, () -> perform(attempt, followUp, judge));
        })
        .toList();
  }

  private Optional<Agent> judge(Attempt attempt, FollowUp.Kind kind) {
    return switch (kind) {
      case REVIEW -> Optional.of(crew.roles().reviewer(attempt.start().family()));
      case TEST -> crew.roles().tester();
      case VERIFY -> Optional.of(crew.roles().guardian(attempt.start().family()));
    };
  }

  private void perform(Attempt listed, FollowUp followUp, Optional<Agent> judge) {
    var attempt = current(listed);
    if (attempt.state() != Attempt.State.REVIEWING || !attempt.followUps().contains(followUp)) {
      return;
    }
    site.board().update(followUp.ticket(), fields -> fields.with("status", Ticket.IN_PROGRESS));
    var answered =
        new Judging(site, crew, attempt)
            .answer(followUp.by(judge.map(Agent::name).orElse("")), judge);
    site.store()
        .atomically(() -> {
          var now = site.save(current(attempt).with(answered));
          if (now.state() != Attempt.State.REVIEWING) {
            return;
          }
          if (answered.verdict() == FollowUp.Verdict.PENDING) {
            site.board().update(answered.ticket(), fields -> fields.with("status", Ticket.OPEN));
            return;
          }
          if (answered.verdict() != FollowUp.Verdict.NONE) {
            new Bugs(site).record(attempt, answered.kind().id(), answered.findings());
          }
          var by = answered.agent().isEmpty() ? "" : " (" + answered.agent() + ")";
          site.board()
              .close(
                  answered.ticket(),
                  (answered.verdict().id() + by + "\n" + String.join("\n", answered.reasons()))
                      .strip(),
                  true);
        });
  }

  /// Acts on the verdicts, once all are in.
  void conclude(Attempt attempt) {
    var outcomes = new Outcomes(site);
    var rejections = reasons(attempt, FollowUp.Verdict.REJECT);
    var silences = reasons(attempt, FollowUp.Verdict.NONE);
    if (!rejections.isEmpty()) {
      outcomes.reject(attempt, rejections);
    } else if (!silences.isEmpty()) {
      outcomes.giveUp(attempt, silences);
    } else if (attempt.inContest()) {
      outcomes.enter(attempt);
    } else {
      site.save(attempt.in(Attempt.State.LANDING, List.of()));
    }
  }

  static List<String> reasons(Attempt attempt, FollowUp.Verdict verdict) {
    return attempt.followUps().stream()
        .filter(followUp -> followUp.verdict() == verdict)
        .flatMap(followUp -> followUp.reasons().stream())
        .toList();
  }

  private Attempt current(Attempt attempt) {
    return site.attempts().find(attempt.ticket(), attempt.number()).orElseThrow();
  }
}
