package dev.surety.cluster;

import dev.surety.base.Host;
import dev.surety.base.Parallel;
import dev.surety.base.Plural;
import dev.surety.base.Scratch;
import dev.surety.base.Secrets;
import dev.surety.base.UserError;
import dev.surety.cluster.flow.Offer;
import dev.surety.sandbox.Sandbox;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// One machine's part in every open trial on a Temporal server.
public final class Worker {
  /// How often a worker that refused some work looks again, since a commit may have been pushed or
  /// a tool installed.
  private static final Duration RECONSIDER = Duration.ofSeconds(30);

  /// What the worker does for one trial. It has no site if it could not set one up.
  private record Part(@Nullable Site site, List<String> queues, Offer offer, Instant decided) {}

  private final Host host;
  private final Sandbox sandbox;
  private final int slots;
  private final List<String> copies;
  private final Consumer<String> log;
  private final Map<OpenTrial, Part> parts = new HashMap<>();
  private final Map<OpenTrial, Future<Part>> deciding = new HashMap<>();

  /// `copies` are folders that hold a repository's history, and so must be hidden from agents.
  public Worker(Host host, Sandbox sandbox, int slots, List<Path> copies, Consumer<String> log) {
    this.host = host;
    this.sandbox = sandbox;
    this.slots = slots;
    this.copies = copies.stream().map(Path::toString).toList();
    this.log = log;
  }

  /// Serves until the process ends or the thread is interrupted.
  public void serve(String address) {
    try (var temporal = Temporal.connect(host, address, log);
        var depot = Depot.claim(host);
        var pollers = new Pollers(temporal, depot, slots, host.clock(), log)) {
      var open = OpenTrial.listed(temporal);
      depot.keepOnly(open);
      try {
        // A restarted worker needs its sites before it is asked for the results that it holds.
        open.forEach(trial -> parts.put(trial, decide(trial, null, depot, pollers.jobs())));
        int outages = temporal.outages();
        pollers.restart();
        log.accept(
            depot.name() + " is ready on " + address + ", with " + Plural.of(slots, "slot") + ".");
        while (true) {
          var listed = OpenTrial.listed(temporal);
          leaveEnded(listed, depot, pollers);
          listed.forEach(trial -> consider(trial, depot, pollers.jobs()));
          if (outages != temporal.outages()) {
            outages = temporal.outages();
            pollers.restart();
          }
          pollers.serve(queues());
          pollers.jobs().dropAbandoned();
          Temporal.pause();
        }
      } finally {
        List.copyOf(parts.keySet()).forEach(trial -> leave(trial, pollers));
      }
    }
  }

  private Set<String> queues() {
    return parts.values().stream()
        .flatMap(part -> part.queues().stream())
        .collect(Collectors.toSet());
  }

  /// Decides in the background, since a clone can take long.
  private void consider(OpenTrial trial, Depot depot, Jobs jobs) {
    var part = parts.get(trial);
    var decision = deciding.get(trial);
    if (decision == null && (part == null || isDue(part))) {
      deciding.put(trial, Parallel.start(() -> decide(trial, part, depot, jobs)));
    } else if (decision != null && decision.isDone()) {
      deciding.remove(trial);
      parts.put(trial, Parallel.result(decision));
    }
  }

  private boolean isDue(Part part) {
    return !part.offer().refusals().isEmpty()
        && part.decided().plus(RECONSIDER).isBefore(host.clock().instant());
  }

  private Part decide(OpenTrial trial, @Nullable Part earlier, Depot depot, Jobs jobs) {
    var refusals = new ArrayList<String>();
    Consumer<UserError> refuse =
        error -> refusals.add(Secrets.redact(error.getMessage() + ". " + error.hint()));
    var site = earlier == null ? null : earlier.site();
    var queues = List.<String>of();
    try {
      if (site == null) {
        site = new Site(trial, depot, sandbox, copies);
        jobs.open(trial, site);
      }
      queues = site.queues(refuse);
    } catch (UserError e) {
      refuse.accept(e);
    } catch (RuntimeException e) {
      refuse.accept(
          new UserError("It could not set the trial up: " + e, "See its disk and version."));
    }
    var offer = new Offer(depot.name(), queues.isEmpty() ? 0 : slots, refusals);
    if (earlier == null || offer.saysMoreThan(earlier.offer())) {
      log.accept((queues.isEmpty() ? "Cannot join " : "Joined ") + trial.id() + ".");
      refusals.forEach(log);
      trial.offer(offer);
    }
    return new Part(site, queues, offer, host.clock().instant());
  }

  private void leaveEnded(List<OpenTrial> listed, Depot depot, Pollers pollers) {
    var known = new HashSet<>(parts.keySet());
    known.addAll(deciding.keySet());
    for (var trial : known) {
      if (!listed.contains(trial) && !trial.isOpen()) {
        if (deciding.containsKey(trial)) {
          consider(trial, depot, pollers.jobs());
        }
        if (!deciding.containsKey(trial)) {
          leave(trial, pollers);
          Scratch.delete(depot.folderOf(trial));
          log.accept(trial.id() + " has ended.");
        }
      }
    }
  }

  private void leave(OpenTrial trial, Pollers pollers) {
    var site = Objects.requireNonNull(parts.remove(trial)).site();
    pollers.serve(queues());
    pollers.jobs().close(trial);
    if (site != null) {
      site.close();
    }
  }
}
