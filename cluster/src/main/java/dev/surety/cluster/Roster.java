package dev.surety.cluster;

import dev.surety.base.Parallel;
import dev.surety.base.Plural;
import dev.surety.base.UserError;
import dev.surety.cluster.flow.Offer;
import dev.surety.trial.unit.UnitExecutor;
import java.util.HashSet;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/// A client's view of its trial, kept fresh in the background: whether it is still open, and what
/// the workers offer.
final class Roster implements AutoCloseable {
  /// Units wait in the queue, so that a worker that frees a slot or joins finds one at once.
  private static final int UNITS_PER_SLOT = 2;

  private static final int FEWEST_UNITS = 8;

  private static final int SECONDS_BEFORE_HINT = 10;

  private final Future<?> watching;
  private volatile int slots;

  Roster(OpenTrial trial, Consumer<String> log) {
    watching = Parallel.start(() -> watch(trial, log));
  }

  /// How many units to keep under way.
  int width() {
    return Math.clamp((long) UNITS_PER_SLOT * slots, FEWEST_UNITS, UnitExecutor.MOST_SLOTS);
  }

  /// Throws if someone else has ended the trial.
  void requireOpen() {
    if (watching.isDone()) {
      var _ = Parallel.result(watching);
      throw ended();
    }
  }

  static UserError ended() {
    return new UserError(
        "The trial was ended on the server",
        "Give the same command again to go on. Finished runs are kept.");
  }

  private boolean watch(OpenTrial trial, Consumer<String> log) {
    var announced = new HashSet<Offer>();
    for (int seconds = 0; trial.isOpen(); seconds++) {
      var offers = trial.offers();
      slots = offers.stream().mapToInt(Offer::slots).sum();
      for (var offer : offers) {
        if (announced.add(offer)) {
          if (offer.slots() > 0) {
            log.accept(offer.worker() + " joins with " + Plural.of(offer.slots(), "slot") + ".");
          }
          offer
              .refusals()
              .forEach(why -> log.accept(offer.worker() + " leaves work to others: " + why));
        }
      }
      if (seconds == SECONDS_BEFORE_HINT && announced.isEmpty()) {
        log.accept(
            "No worker has joined yet. If none runs, start one with `surety worker --temporal HOST:PORT`.");
      }
      Temporal.pause();
    }
    return false;
  }

  @Override
  public void close() {
    watching.cancel(true);
  }
}
