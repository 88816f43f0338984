package dev.surety.work;

import dev.surety.agent.Agent;
import dev.surety.agent.Answer;
import dev.surety.agent.Job;
import dev.surety.agent.Outcome;
import dev.surety.agent.Role;
import dev.surety.agent.backend.CommandBackend;
import dev.surety.base.Secrets;
import dev.surety.base.Sha256;
import dev.surety.config.WorkSettings;
import dev.surety.git.Commit;
import dev.surety.rules.Change;
import dev.surety.rules.Claim;
import dev.surety.rules.Family;
import dev.surety.rules.Finding;
import dev.surety.rules.Severity;
import dev.surety.verify.opinion.SecondOpinion;
import java.util.List;
import java.util.Optional;

/// Gets the answer to one follow-up. After an outage it is still pending.
record Judging(Site site, Crew crew, Attempt attempt) {
  private static final int MESSAGE_LIMIT = 1000;

  FollowUp answer(FollowUp followUp, Optional<Agent> judge) {
    var spent =
        judge.flatMap(
            _ -> site.spending().ticketIsSpent(attempt.ticket(), attempt.start().since()));
    if (spent.isPresent()) {
      return followUp.answered(FollowUp.Verdict.NONE, List.of(spent.get()), List.of());
    }
    return switch (followUp.kind()) {
      case REVIEW -> ask(followUp, judge.orElseThrow(), Role.REVIEWER, "");
      case TEST -> test(followUp, judge);
      case VERIFY -> verify(followUp, judge.orElseThrow());
    };
  }

  private FollowUp test(FollowUp followUp, Optional<Agent> tester) {
    var inspection = Inspection.byRules(site, attempt, head()).withTests(site);
    if (inspection.judgement().blocks()) {
      return followUp.by("").rejected(inspection.findings());
    }
    var verdict =
        inspection.holds().containsKey(Inspection.UNTESTED)
            ? FollowUp.Verdict.DOUBT
            : FollowUp.Verdict.ACCEPT;
    var tested = followUp.answered(verdict, List.of(inspection.tests()), List.of());
    return tester
        .map(agent -> ask(followUp, agent, Role.TESTER, inspection.tests()))
        .filter(opinion ->
            verdict == FollowUp.Verdict.ACCEPT || opinion.verdict() != FollowUp.Verdict.ACCEPT)
        .orElse(tested);
  }

  private FollowUp verify(FollowUp followUp, Agent guardian) {
    SecondOpinion.requireOtherFamily(guardian, attempt.start().agent(), attempt.start().family());
    var change =
        new Change(
            Optional.of(base()),
            site.repository().tree(head()),
            new Claim(attempt.work().claim()),
            head().time(),
            site.judging(base()),
            List.of());
    var opinion =
        new SecondOpinion(
                crew.runner(),
                guardian,
                job -> crew.charged(job, attempt.ticket(), attempt.start().since()))
            .ask(
                change, attempt.findings(), Brief.replacement(Role.GUARDIAN.id(), change.before()));
    if (crew.pausesAfter(guardian, opinion.runs().getLast())) {
      return followUp;
    }
    if (opinion.findings().stream().anyMatch(Finding::blocks)) {
      return followUp.rejected(opinion.findings());
    }
    if (opinion.failure().isPresent()) {
      return failed(followUp, opinion.failure().get());
    }
    // A split diff draws a rejection from each part that lacks something the others have.
    var unproven =
        opinion.runs().size() > 1
            ? Optional.<Answer>empty()
            : Answer.parse(opinion.runs().getFirst().claim()).filter(answer -> !answer.accepts());
    return unproven
        .map(answer ->
            followUp.answered(
                FollowUp.Verdict.DOUBT,
                List.of(
                    guardian.name()
                        + " rejects the change, but no discrepancy is confirmed: "
                        + brief(answer.findings().getFirst().message())),
                opinion.findings()))
        .orElseGet(() -> followUp.answered(FollowUp.Verdict.ACCEPT, List.of(), opinion.findings()));
  }

  private FollowUp ask(FollowUp followUp, Agent judge, Role role, String tests) {
    var repository = site.repository();
    var before = repository.tree(base());
    var after = repository.tree(head());
    var diff = repository.patch(before, after);
    var brief = Brief.of(role, before).about(site.subject(attempt), site, base());
    brief
        .data("CLAIM", attempt.work().claim())
        .data("DIFF", diff.isEmpty() ? "(empty)" : diff)
        .data("TESTS", tests)
        .say("The data ends here. Answer with only this JSON object:\n" + Answer.FORMAT);
    // A judge that is a script of the repository would otherwise be the change's own version of it.
    boolean inRepository =
        judge.backend().equals(CommandBackend.ID)
            && judge.command().stream()
                .map(word -> word.replaceFirst("^\\./", ""))
                .anyMatch(path -> !path.startsWith("/") && (before.has(path) || after.has(path)));
    var job = Job.reading(judge, role, inRepository ? before : after, brief.text());
    var result = crew.run(judge, job, attempt.ticket(), attempt.start().since());
    if (result.isEmpty()) {
      return followUp;
    }
    if (result.get().run().outcome() != Outcome.FINISHED) {
      return failed(followUp, "its run ended as " + result.get().run().ending());
    }
    return Answer.parse(result.get().claim())
        .filter(_ -> !brief.isEchoedIn(result.get().claim()))
        .map(answer -> weigh(followUp, answer, diff.length() > Brief.SECTION_LIMIT))
        .orElseGet(() -> failed(followUp, "its answer is missing or malformed"));
  }

  private static FollowUp weigh(FollowUp followUp, Answer answer, boolean diffWasCut) {
    var findings =
        answer.findings().stream()
            .map(remark -> finding(followUp, remark, answer.accepts()))
            .toList();
    if (!answer.accepts()) {
      return findings.isEmpty()
          ? followUp.answered(
              FollowUp.Verdict.REJECT,
              List.of(followUp.agent() + " rejects the change, and gives no reason"),
              findings)
          : followUp.rejected(findings);
    }
    return diffWasCut
        ? followUp.answered(
            FollowUp.Verdict.DOUBT,
            List.of(
                "The diff is too large for " + followUp.agent() + " to have been given all of it"),
            findings)
        : followUp.answered(FollowUp.Verdict.ACCEPT, List.of(), findings);
  }

  private static Finding finding(FollowUp followUp, Answer.Remark remark, boolean accepted) {
    return new Finding(
        followUp.kind().id(),
        followUp.kind() == FollowUp.Kind.TEST ? Family.TESTS : Family.CLAIM,
        accepted ? Severity.NOTE : Severity.BLOCK,
        remark.path().isBlank() ? null : brief(remark.path()),
        null,
        followUp.agent() + " says: " + brief(remark.message()),
        remark.quote(),
        "",
        false,
        remark.quote().isBlank()
            ? ""
            : Sha256.of(remark.quote().replaceAll("\\s+", "")).substring(0, 12));
  }

  private static String brief(String text) {
    var line = Secrets.redact(text).replaceAll("\\s+", " ").strip();
    return line.substring(0, Math.min(MESSAGE_LIMIT, line.length()));
  }

  private FollowUp failed(FollowUp followUp, String why) {
    return followUp.failed(why, site.config().get(WorkSettings.ATTEMPTS));
  }

  private Commit base() {
    return site.repository().commit(attempt.start().base());
  }

  private Commit head() {
    return site.repository().commit(attempt.work().head());
  }
}
