package dev.surety.work;

import dev.surety.agent.Agent;
import dev.surety.agent.AgentRunner;
import dev.surety.agent.Job;
import dev.surety.agent.Result;
import dev.surety.agent.Run;
import dev.surety.base.UserError;
import dev.surety.config.WorkSettings;
import dev.surety.patrol.Alert;
import dev.surety.patrol.Pause;
import dev.surety.patrol.Pauses;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/// Runs agents for tickets: within the budgets, and pausing a back end that has an outage.
public final class Crew implements AutoCloseable {
  private static final String OUTAGE = "outage";
  private static final Duration SHORTEST_PAUSE = Duration.ofSeconds(1);
  private static final Duration LONGEST_PAUSE = Duration.ofHours(1);

  private final Site site;
  private final AgentRunner runner;

  private final Map<String, Integer> outagesInARow = new ConcurrentHashMap<>();

  public Crew(Site site) {
    this.site = site;
    runner = new AgentRunner(site.repository().host(), site.config(), site.store(), site.sandbox());
  }

  AgentRunner runner() {
    return runner;
  }

  public Roles roles() {
    return new Roles(site.repository().host(), site.config());
  }

  /// Refuses, before anything is spent, an agent that cannot run or be held to a budget that was
  /// set.
  public void check(List<Agent> agents) {
    boolean budgeted =
        site.config().names("work").stream().anyMatch(key -> key.endsWith("_budget"));
    for (var agent : agents) {
      runner.check(agent, site.repository().root());
      try {
        runner.requireCost(agent);
      } catch (UserError e) {
        if (budgeted) {
          throw e;
        }
        site.log(e.getMessage() + ". " + e.hint());
      }
      if (agent.hasOpenNetwork()) {
        site.log(agent.name() + " may reach any host: its network is open.");
      }
    }
  }

  /// Runs a job at the ticket's expense. Gives nothing after an outage.
  public Optional<Result> run(Agent agent, Job job, String ticket, Instant since) {
    var result = runner.run(charged(job, ticket, since));
    return pausesAfter(agent, result.run()) ? Optional.empty() : Optional.of(result);
  }

  Job charged(Job job, String ticket, Instant since) {
    return job.forTicket(ticket)
        .variable("SURETY_TICKET", ticket)
        .spendingAtMost(site.spending().left(ticket, since));
  }

  /// Pauses the back end if the run met an outage. Our own budget running out is none.
  boolean pausesAfter(Agent agent, Run run) {
    var backend = Pauses.backendOf(agent);
    var stop = String.valueOf(run.telemetry().stopReason());
    if (!run.outage() || List.of("budget", "max_cost").contains(stop)) {
      outagesInARow.remove(backend);
      return false;
    }
    var stated = Optional.ofNullable(run.resumeAt()).filter(site.now()::isBefore);
    if (stated.isPresent() || site.pauses().of(backend).isEmpty()) {
      var first =
          Collections.max(List.of(SHORTEST_PAUSE, site.config().get(WorkSettings.OUTAGE_PAUSE)));
      var doubled =
          first.multipliedBy(1L << Math.min(12, outagesInARow.merge(backend, 1, Integer::sum) - 1));
      var length =
          Collections.max(List.of(first, Collections.min(List.of(doubled, LONGEST_PAUSE))));
      var pause = new Pause(backend, OUTAGE, run.ending(), stated.orElse(site.now().plus(length)));
      site.pauses().add(pause);
      site.notifier().send(new Alert(OUTAGE, "", pause.describe()));
    }
    return true;
  }

  @Override
  public void close() {
    runner.close();
  }
}
