package dev.surety.work;

import dev.surety.base.Disk;
import dev.surety.base.Durations;
import dev.surety.base.Secrets;
import dev.surety.base.UserError;
import dev.surety.patrol.Alert;
import dev.surety.patrol.Pause;
import dev.surety.patrol.Pauses;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/// Runs the steps of its agendas in parallel, within the limits.
///
/// It keeps no state that matters. A ticket is held by a lock that ends with the process, so there
/// is no lease to expire while a laptop sleeps, and none to wait out after a kill.
public final class Scheduler {
  /// Why work on a ticket stopped short. A `fault` is an error of Surety's or of its surroundings.
  public record Stop(String ticket, String reason, boolean fault) {
    static Stop of(String ticket, UserError error) {
      return new Stop(ticket, error.getMessage() + ". " + error.hint(), true);
    }
  }

  private record Ended(Step step, Optional<RuntimeException> failure) {}

  private record Worker(Step step, Thread thread, long version) {}

  /// How often other processes' writes are looked for, which costs one read of shared memory.
  private static final Duration TICK = Duration.ofSeconds(1);

  /// How often all is looked at again, and the longest pause that is sat out without `watch`.
  private static final Duration RESCAN = Duration.ofMinutes(1);

  private static final Duration AFTER_FAULT = Duration.ofMinutes(5);

  private final Site site;
  private final List<Agenda> agendas;
  private final BlockingQueue<Ended> ended = new LinkedBlockingQueue<>();
  private final Map<String, Worker> running = new HashMap<>();
  private final Map<String, Stop> resting = new LinkedHashMap<>();
  private final Map<String, Instant> faulted = new HashMap<>();
  private final Set<String> dormant = new HashSet<>();
  private final Map<String, Stop> kept = new LinkedHashMap<>();
  private final Map<String, String> announced = new HashMap<>();
  private Instant resume = Instant.MAX;
  private Instant rescanned;
  private long version;
  private boolean progressed;

  public Scheduler(Site site, List<Agenda> agendas) {
    this.site = site;
    this.agendas = agendas;
    rescanned = site.now();
    version = version();
  }

  /// Works until nothing can be done, or with `watch` until the thread is interrupted.
  public List<Stop> run(boolean watch) {
    try {
      while (true) {
        dispatch();
        if (running.isEmpty() && progressed) {
          progressed = false;
          wake();
        } else if (running.isEmpty() && !watch && resume.isAfter(site.now().plus(RESCAN))) {
          break;
        } else {
          await(watch);
        }
      }
    } catch (InterruptedException _) {
      site.log("Stopped");
    } finally {
      stopWorkers();
    }
    return Stream.concat(resting.values().stream(), kept.values().stream())
        .filter(stop -> !stop.reason().isEmpty())
        .toList();
  }

  private void dispatch() {
    kept.clear();
    resume = Instant.MAX;
    for (var agenda : agendas) {
      for (var step : agenda.steps(Set.copyOf(resting.keySet()))) {
        if (!running.containsKey(step.ticket())
            && !resting.containsKey(step.ticket())
            && mayStart(step)) {
          start(step);
        }
      }
    }
  }

  /// Steps without an agent have places of their own, so that landing never waits for a model.
  private boolean mayStart(Step step) {
    long alike =
        running.values().stream()
            .filter(other -> other.step().agent().isPresent() == step.agent().isPresent())
            .count();
    if (alike >= site.parallel()) {
      return false;
    }
    var pause = step.agent().map(Pauses::backendOf).flatMap(site.pauses()::of);
    pause.map(Pause::until).filter(resume::isAfter).ifPresent(until -> resume = until);
    var obstacle =
        pause
            .map(Pause::describe)
            .or(() -> step.agent().flatMap(_ -> site.spending().dayIsSpent()));
    obstacle.ifPresent(reason -> kept.put(step.ticket(), new Stop(step.ticket(), reason, false)));
    return obstacle.isEmpty();
  }

  private void start(Step step) {
    site.locks()
        .tryExclusive("ticket " + step.ticket())
        .ifPresent(lock -> {
          Runnable work =
              () -> {
                Optional<RuntimeException> failure =
                    Optional.of(
                        new IllegalStateException("The step ended with an error of the JVM"));
                try (lock) {
                  step.work().run();
                  failure = Optional.empty();
                } catch (RuntimeException e) {
                  failure = Optional.of(e);
                } finally {
                  ended.add(new Ended(step, failure));
                }
              };
          running.put(
              step.ticket(), new Worker(step, Thread.ofPlatform().daemon().start(work), version));
        });
  }

  /// Returns when there may be something new to do.
  private void await(boolean watch) throws InterruptedException {
    while (true) {
      var next = ended.poll(TICK.toMillis(), TimeUnit.MILLISECONDS);
      var now = site.now();
      long seen = next == null ? version() : version;
      boolean stale = seen != version || Durations.apart(rescanned, now, RESCAN);
      if (seen != version) {
        dormant.clear();
      }
      if (stale) {
        version = seen;
        rescanned = now;
        faulted.values().removeIf(time -> watch && Durations.apart(time, now, AFTER_FAULT));
        wake();
      }
      if (next != null) {
        note(next);
      }
      if (next != null || stale || now.isAfter(resume)) {
        return;
      }
    }
  }

  private void wake() {
    resting.keySet().removeIf(ticket -> !faulted.containsKey(ticket) && !dormant.contains(ticket));
  }

  private void note(Ended end) {
    var ticket = end.step().ticket();
    var worker = Objects.requireNonNull(running.remove(ticket));
    if (end.failure().isEmpty()) {
      progressed = true;
      announced.remove(ticket);
      return;
    }
    var stop =
        switch (end.failure().get()) {
          case Held held -> new Stop(ticket, held.reason(), false);
          case UserError error -> Stop.of(ticket, error);
          case UncheckedIOException fault -> Stop.of(ticket, Disk.failure(fault));
          case RuntimeException bug ->
              new Stop(
                  ticket,
                  Secrets.redact(
                      "Surety failed: "
                          + bug
                          + " at "
                          + Stream.of(bug.getStackTrace()).limit(3).toList()),
                  true);
        };
    resting.put(ticket, stop);
    if (stop.fault()) {
      faulted.put(ticket, site.now());
    }
    var kind = end.failure().get() instanceof Held held ? held.kind() : Held.Kind.TICKET;
    if (kind == Held.Kind.DORMANT && worker.version() == version) {
      dormant.add(ticket);
    } else if (kind == Held.Kind.EVERYTHING) {
      resting.put(Held.EVERYTHING, new Stop(Held.EVERYTHING, "", false));
      if (!stop.reason().equals(announced.put(Held.EVERYTHING, stop.reason()))) {
        site.notifier().send(new Alert("waiting", "", stop.reason()));
      }
    } else if (!stop.reason().isEmpty()
        && !stop.reason().equals(announced.put(ticket, stop.reason()))) {
      site.log(ticket + (stop.fault() ? " failed: " : " is held: ") + stop.reason());
    }
  }

  private long version() {
    return site.store().revision();
  }

  private void stopWorkers() {
    running.values().forEach(worker -> worker.thread().interrupt());
    try {
      for (var worker : running.values()) {
        worker.thread().join(RESCAN);
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }
}
