package dev.surety.cluster;

import dev.surety.base.Exiting;
import dev.surety.base.Secrets;
import dev.surety.cluster.flow.Delivery;
import dev.surety.cluster.flow.Order;
import dev.surety.cluster.flow.UnitActivity;
import dev.surety.cluster.flow.UnitWorkflow;
import dev.surety.trial.unit.Unit;
import io.temporal.activity.Activity;
import io.temporal.activity.ActivityInfo;
import io.temporal.client.ActivityCanceledException;
import io.temporal.client.ActivityCompletionClient;
import io.temporal.client.ActivityCompletionFailureException;
import io.temporal.failure.ApplicationFailure;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// The units that a worker is doing. A job outlives the activity that started it, so that after a
/// lost heartbeat the next activity for the same unit joins it.
final class Jobs implements UnitActivity {
  private static final int BEATS_PER_TIMEOUT = 5;

  /// For how many heartbeat timeouts a job goes on after the server has given up on it.
  private static final int PATIENCE = 4;

  private static final class Job {
    final Order order;
    final FutureTask<Delivery> result;
    final Thread thread;
    int waiting;
    Instant abandoned = Instant.MAX;

    Job(Order order, Callable<Delivery> work) {
      this.order = order;
      result = new FutureTask<>(work);
      thread = Thread.ofPlatform().daemon().unstarted(result);
    }
  }

  private final Temporal temporal;
  private final Parcels parcels;
  private final ActivityCompletionClient heartbeats;
  private final String ownQueue;
  private final int slots;
  private final Clock clock;
  private final Consumer<String> log;
  private final Runnable onChange;
  private final Map<String, Site> sites = new HashMap<>();
  private final Map<String, Job> running = new HashMap<>();
  private volatile boolean full;

  /// `onChange` is called when [#isFull] may have changed.
  Jobs(
      Temporal temporal,
      String ownQueue,
      int slots,
      Clock clock,
      Consumer<String> log,
      Runnable onChange) {
    this.temporal = temporal;
    parcels = new Parcels(temporal);
    heartbeats = temporal.client().newActivityCompletionClient();
    this.ownQueue = ownQueue;
    this.slots = slots;
    this.clock = clock;
    this.log = log;
    this.onChange = onChange;
  }

  boolean isFull() {
    return full;
  }

  synchronized void open(OpenTrial trial, Site site) {
    sites.put(trial.run(), site);
  }

  /// Ends the trial's jobs, and with them their programs.
  void close(OpenTrial trial) {
    List<Job> jobs;
    synchronized (this) {
      sites.remove(trial.run());
      jobs =
          running.values().stream().filter(job -> job.order.trial().equals(trial.run())).toList();
    }
    jobs.forEach(job -> job.thread.interrupt());
    for (var job : jobs) {
      try {
        job.thread.join(Duration.ofMinutes(1));
      } catch (InterruptedException _) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /// Ends the jobs that the server has not asked for in a long time: they have gone elsewhere.
  synchronized void dropAbandoned() {
    for (var job : running.values()) {
      var limit = clock.instant().minusMillis(PATIENCE * job.order.heartbeatMillis());
      if (job.waiting == 0 && job.abandoned.isBefore(limit)) {
        job.thread.interrupt();
      }
    }
  }

  @Override
  public @Nullable Delivery perform(Order order) {
    var activity = Activity.getExecutionContext().getInfo();
    // Nothing starts before the server knows whom to ask for it.
    var job = beat(activity) ? join(Objects.requireNonNull(activity.getWorkflowId()), order) : null;
    if (job == null) {
      return null;
    }
    try {
      return await(job, activity);
    } catch (ActivityCanceledException e) {
      job.thread.interrupt();
      throw e;
    } catch (CancellationException _) {
      return null;
    } finally {
      leave(job);
    }
  }

  /// False while the server is away. Throws once it no longer waits for the activity.
  private boolean beat(ActivityInfo activity) {
    try {
      heartbeats.heartbeat(activity.getTaskToken(), ownQueue);
      return true;
    } catch (ActivityCompletionFailureException _) {
      return false;
    }
  }

  private Delivery await(Job job, ActivityInfo activity) {
    while (true) {
      try {
        return job.result.get(
            job.order.heartbeatMillis() / BEATS_PER_TIMEOUT, TimeUnit.MILLISECONDS);
      } catch (TimeoutException _) {
        var _ = beat(activity);
      } catch (InterruptedException _) {
        Thread.currentThread().interrupt();
        throw new CancellationException("Interrupted");
      } catch (ExecutionException e) {
        if (e.getCause() instanceof CancellationException cancelled) {
          throw cancelled;
        }
        var why = Secrets.redact(String.valueOf(e.getCause()));
        log.accept("A unit failed: " + why);
        throw ApplicationFailure.newFailure(why, "UnitFailed");
      }
    }
  }

  /// The unit's job, which is started if need be and if there is room.
  private synchronized @Nullable Job join(String id, Order order) {
    var site = sites.get(order.trial());
    var job = running.get(id);
    if (job == null) {
      if (site == null || Exiting.now() || (full && !site.hasDone(id))) {
        return null;
      }
      job = new Job(order, () -> work(id, order, site));
      running.put(id, job);
      recount();
      job.thread.start();
    }
    job.waiting++;
    return job;
  }

  private synchronized void leave(Job job) {
    job.waiting--;
    job.abandoned = clock.instant();
  }

  private Delivery work(String id, Order order, Site site) throws IOException {
    try {
      Unit<?> unit = parcels.unpack(order.unit(), Unit.class);
      if (!site.hasDone(id)) {
        announce(id);
      }
      log.accept((site.hasDone(id) ? "Handing in " : "Started ") + unit.key());
      var done = site.perform(id, unit);
      var delivery =
          new Delivery(
              parcels.packFile(done.result()),
              done.transcript().map(parcels::packFile).orElse(null));
      log.accept("Finished " + unit.key());
      return delivery;
    } catch (IOException | RuntimeException e) {
      if (Exiting.now() || Thread.currentThread().isInterrupted()) {
        throw new CancellationException("Interrupted");
      }
      throw e;
    } finally {
      synchronized (this) {
        running.remove(id);
        recount();
      }
    }
  }

  private void announce(String id) {
    var attempt = UUID.randomUUID().toString();
    var _ =
        temporal.patiently(() -> {
          temporal.client().newWorkflowStub(UnitWorkflow.class, id).begin(attempt);
          return attempt;
        });
  }

  private void recount() {
    full = running.size() >= slots;
    onChange.run();
  }
}
