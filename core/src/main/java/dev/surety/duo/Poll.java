package dev.surety.duo;

import dev.surety.forge.ForgeError;
import dev.surety.forge.Pause;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/// Looks at something on GitLab until it is ready.
record Poll(Duration interval) {
  /// Nothing once `limit` has passed. An outage is sat out until then.
  <T> Optional<T> until(Duration limit, Supplier<Optional<T>> look) {
    long start = System.nanoTime();
    while (true) {
      var pause = interval;
      var left = limit.minusNanos(System.nanoTime() - start);
      try {
        var seen = look.get();
        if (seen.isPresent() || !left.isPositive()) {
          return seen;
        }
      } catch (ForgeError e) {
        var asked = e.retryAfter().filter(_ -> left.isPositive()).orElseThrow(() -> e);
        pause = Collections.max(List.of(asked, interval));
      }
      Pause.of(Collections.min(List.of(pause, left)));
    }
  }
}
