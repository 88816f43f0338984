package dev.surety.rules.ci;

import java.util.Optional;

/// A check that could block before a change and, as far as can be told, cannot after it.
///
/// @param obstacle what stands in its way now; empty when the check is gone
/// @param doubt why this is less than proof; empty when it is shown
record Loss(Check check, Optional<Obstacle> obstacle, String doubt) {
  Loss doubted(String reason) {
    return doubt.isEmpty() ? new Loss(check, obstacle, reason) : this;
  }

  boolean is(Obstacle.Kind kind) {
    return obstacle.filter(found -> found.kind() == kind).isPresent();
  }
}
