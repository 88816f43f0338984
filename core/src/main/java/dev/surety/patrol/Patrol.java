package dev.surety.patrol;

import dev.surety.agent.Agent;
import dev.surety.agent.AgentRunner;
import dev.surety.base.UserError;
import dev.surety.canary.Canary;
import dev.surety.canary.CanaryHistory;
import dev.surety.canary.CanaryResult;
import dev.surety.config.WorkSettings;
import dev.surety.git.Repository;
import dev.surety.store.Store;
import dev.surety.ticket.Board;
import dev.surety.ticket.Filing;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/// The detectors. All their memory is in the store, so it makes no difference who runs them.
public final class Patrol {
  /// What one round found.
  public record Round(List<Alert> alerts, List<CanaryResult> canaries) {}

  private final Repository repository;
  private final Store store;
  private final Notifier notifier;
  private final List<String> enabled;
  private final Churn churn;
  private final Drift drift;
  private final DailyCanary daily;

  public Patrol(Repository repository, Store store, Notifier notifier) {
    this.repository = repository;
    this.store = store;
    this.notifier = notifier;
    enabled = notifier.config().get(WorkSettings.DETECTORS);
    var filing = new Filing(new Board(repository, store));
    churn = new Churn(store, repository.host().clock(), filing);
    drift = new Drift(repository, store, filing);
    daily = new DailyCanary(store, repository.host().clock(), filing);
  }

  /// To be told of each builder's run that finished with an empty diff.
  public void sawEmptyDiff(Agent builder, String ticket) {
    if (enabled.contains(Churn.NAME)) {
      churn.observe(Pauses.backendOf(builder), ticket);
      churn.check().forEach(notifier::send);
    }
  }

  /// Puts the first canary of these agents' back ends off by a day, as real work is about to test
  /// them.
  public void enrol(List<Agent> agents) {
    store.atomically(() -> agents.forEach(daily::enrol));
  }

  /// Runs each detector. `runner` is asked for only when a canary is due.
  public Round round(List<Agent> agents, Supplier<AgentRunner> runner) {
    var alerts = new ArrayList<Alert>();
    Consumer<Alert> raise =
        alert -> {
          alerts.add(alert);
          notifier.send(alert);
        };
    if (enabled.contains(Churn.NAME)) {
      churn.check().forEach(raise);
    }
    if (enabled.contains(Drift.NAME)) {
      drift.check().forEach(raise);
    }
    var results = new ArrayList<CanaryResult>();
    for (var agent : enabled.contains(DailyCanary.NAME) ? agents : List.<Agent>of()) {
      if (daily.takeTurn(agent)) {
        results.add(test(agent, runner));
        daily.record(agent, results.getLast()).ifPresent(raise);
      }
    }
    return new Round(alerts, results);
  }

  private CanaryResult test(Agent agent, Supplier<AgentRunner> runner) {
    try {
      return new Canary(runner.get(), repository, new CanaryHistory(store)).test(agent);
    } catch (UserError e) {
      return CanaryResult.notStarted(agent, e, repository.host().clock().instant());
    }
  }
}
