package dev.surety.forge;

import dev.surety.base.Parallel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.Supplier;

/// The parts of one [Snapshot], read side by side. A part that fails leaves an [Obstacle].
final class Reading {
  private final List<Obstacle> obstacles = new ArrayList<>();

  /// Waits for a part. `what` completes the sentence "... could not be read".
  <T> List<T> take(String code, String what, Future<List<T>> part) {
    try {
      return Parallel.result(part);
    } catch (ForgeError e) {
      obstacles.add(Obstacle.of(code, what, e));
      return List.of();
    }
  }

  /// Waits for approvals. Without them a request can only need a person more, so a failure is no
  /// obstacle.
  static List<String> approvers(Future<List<String>> part) {
    try {
      return Parallel.result(part);
    } catch (ForgeError _) {
      return List.of();
    }
  }

  void add(Obstacle obstacle) {
    obstacles.add(obstacle);
  }

  /// Reads the request once more, after everything else.
  void confirm(Request first, Supplier<Request> again) {
    try {
      var last = again.get();
      Obstacle.moved(first, last.head(), last.baseBranch()).ifPresent(obstacles::add);
      if (!last.claim().equals(first.claim())) {
        obstacles.add(
            new Obstacle(
                "claim-changed",
                true,
                "The description was edited while it was being read",
                "Check again."));
      }
    } catch (ForgeError e) {
      obstacles.add(Obstacle.of("unreadable", "The request's head", e));
    }
  }

  List<Obstacle> obstacles() {
    return obstacles;
  }
}
