package dev.surety.work;

import dev.surety.agent.Agent;
import dev.surety.agent.Job;
import dev.surety.agent.Outcome;
import dev.surety.agent.Role;
import dev.surety.base.Secrets;
import dev.surety.base.TextInput;
import dev.surety.base.UserError;
import dev.surety.git.Commit;
import dev.surety.git.Tree;
import dev.surety.sandbox.Shell;
import dev.surety.ticket.Filing;
import dev.surety.ticket.Ticket;
import dev.surety.ticket.evidence.Gap;
import java.io.File;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/// Starts attempts: claims the ticket, runs its builder or scout, and commits what that left.
public final class Building {
  private static final int EARLIER_DIFF_LIMIT = 30_000;

  private final Site site;
  private final Crew crew;
  private final Outcomes outcomes;

  public Building(Site site, Crew crew) {
    this.site = site;
    this.crew = crew;
    outcomes = new Outcomes(site);
  }

  /// Throws [Held] for a ticket whose spec is not attached, or lacks its reviews.
  public void requireReviewedSpec(Ticket ticket, Commit base) {
    var repository = site.repository();
    Function<String, Optional<String>> workingCopy =
        path ->
            Optional.of(repository.root().resolve(path))
                .filter(Files::isRegularFile)
                .map(file -> TextInput.read(file, 4));
    var readiness = site.evidence(ticket, base).at(ticket.id(), base.id(), workingCopy);
    var gaps = readiness.gapsIn(Gap.Stage.LEDGER, Gap.Stage.REVIEW);
    if (!gaps.isEmpty()) {
      throw Held.because(gaps.getFirst().message() + " (" + gaps.getFirst().remedy() + ")");
    }
    var named = ticket.fields().text("spec_id");
    if (!readiness.hasSpec()
        && !named.isEmpty()
        && (repository.tree(base).has(named)
            || new File(repository.root().toFile(), named).isFile())) {
      throw Held.because(
          "Its spec needs two reviews, and then `surety ticket attach "
              + Shell.line(List.of(ticket.id(), named))
              + "`");
    }
  }

  public static boolean isFree(Ticket ticket) {
    return ticket.status().equals(Ticket.OPEN)
        && List.of("", Filing.SURETY).contains(ticket.assignee());
  }

  /// Claims the ticket and stores a new attempt, unless the ticket is no longer free.
  ///
  /// @param contest the A/B comparison that the ticket is a side in, or empty
  public Optional<Attempt> begin(
      String ticket, Role role, Agent agent, Commit base, String contest) {
    return site.store()
        .transaction(() -> {
          var latest = site.attempts().latest(ticket);
          if (!isFree(site.board().require(ticket))
              || latest.filter(last -> last.state().isActive()).isPresent()) {
            return Optional.empty();
          }
          site.board().claim(ticket, Filing.SURETY);
          site.board().update(ticket, fields -> Outcomes.unlabelled(fields, Outcomes.LANDED));
          var earlier = site.attempts().failedSoFar(ticket);
          int tries =
              1
                  + (int)
                      earlier.stream()
                          .filter(failed -> failed.state() == Attempt.State.REJECTED)
                          .count();
          var since = earlier.isEmpty() ? site.now() : earlier.getFirst().start().since();
          var start =
              new Attempt.Start(
                  role,
                  agent.name(),
                  agent.family(),
                  agent.fingerprint(),
                  base.id(),
                  site.now(),
                  tries,
                  since,
                  contest);
          return Optional.of(
              site.save(Attempt.begun(ticket, latest.map(Attempt::number).orElse(0) + 1, start)));
        });
  }

  public void run(Attempt attempt, Agent agent) {
    var start = attempt.start();
    var spent = site.spending().ticketIsSpent(attempt.ticket(), start.since());
    if (spent.isPresent()) {
      outcomes.giveUp(attempt, List.of(spent.get()));
      return;
    }
    site.log(
        attempt.ticket()
            + ": attempt "
            + attempt.number()
            + " by "
            + agent.name()
            + ", from "
            + Commit.abbreviate(start.base()));
    var base = site.repository().commit(start.base());
    var result = crew.run(agent, job(attempt, agent, base), attempt.ticket(), start.since());
    if (result.isEmpty()) {
      outcomes.interrupt(attempt, "The back end had an outage");
      return;
    }
    var run = result.get().run();
    var tree = result.get().tree();
    boolean builds = start.role() == Role.BUILDER;
    var head = builds ? commit(attempt, tree, run.claim()).id() : "";
    var done = attempt.with(new Attempt.Work(head, run.claim(), run.id()));
    if (run.outcome() != Outcome.FINISHED) {
      outcomes.reject(done, List.of("The run of " + agent.name() + " ended as " + run.ending()));
    } else if (builds) {
      site.save(done.in(Attempt.State.BUILT, List.of()));
      if (tree.id().equals(base.tree())) {
        site.patrol().sawEmptyDiff(agent, attempt.ticket());
      }
    } else if (run.claim().isBlank()) {
      outcomes.reject(done, List.of(agent.name() + " gave no report"));
    } else {
      outcomes.report(done);
    }
  }

  private Job job(Attempt attempt, Agent agent, Commit base) {
    var role = attempt.start().role();
    var tree = site.repository().tree(base);
    var brief = Brief.of(role, tree).about(site.subject(attempt), site, base);
    site.attempts().of(attempt.ticket()).reversed().stream()
        .filter(
            earlier -> earlier.state() != Attempt.State.INTERRUPTED && !earlier.reasons().isEmpty())
        .findFirst()
        .ifPresent(earlier -> recall(earlier, brief));
    if (role == Role.SCOUT) {
      return Job.reading(agent, role, tree, brief.text());
    }
    var job =
        Job.writing(agent, role, tree, brief.text())
            .variable("SURETY_ATTEMPT", String.valueOf(attempt.start().tries()));
    var tests = site.tests(base);
    return job.prepared(files -> {
      try {
        var prepared = tests.prepare(tree, files);
        prepared.variables().forEach(job::variable);
        job.variable("SURETY_TEST_COMMAND", prepared.command())
            .confined(confinement -> confinement.and(prepared.confinement()))
            .leavingOut(prepared.added());
      } catch (UserError _) {
        // The ticket may be to make the tests run. If they still cannot, its change waits for a
        // person.
      }
    });
  }

  private void recall(Attempt earlier, Brief brief) {
    brief
        .say(
            "An earlier attempt did not land, and none of it is in your files. Start again from them.")
        .data("REASONS", String.join("\n", earlier.reasons()));
    var repository = site.repository();
    Optional.of(earlier.work().head())
        .filter(head -> !head.isEmpty())
        .flatMap(repository::findCommit)
        .map(head ->
            repository.patch(repository.tree(earlier.start().base()), repository.tree(head)))
        .filter(diff -> diff.length() <= EARLIER_DIFF_LIMIT)
        .ifPresent(diff -> brief.data("EARLIER DIFF", diff));
  }

  private Commit commit(Attempt attempt, Tree tree, String claim) {
    var subject = site.subject(attempt);
    var title = Secrets.redact(subject.title()).replaceAll("\\s+", " ");
    var message =
        title
            + "\n\n"
            + (claim.isBlank() ? "" : claim.strip() + "\n\n")
            + "Ticket: "
            + subject.id();
    return site.branches()
        .commit(tree.id(), List.of(attempt.start().base()), attempt.start().agent(), message);
  }
}
