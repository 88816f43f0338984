package dev.surety.canary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.store.Store;
import java.nio.file.Path;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CanaryHistoryTest {
  private static CanaryResult result(String agent, int version, CanaryResult.Status status) {
    return new CanaryResult(
        agent,
        "1.0." + version,
        true,
        true,
        dev.surety.agent.Outcome.FINISHED,
        status,
        "",
        null,
        false,
        null,
        Instant.EPOCH);
  }

  @Test
  void isBoundedAndNeverForgetsTheLastPass(@TempDir Path folder) {
    try (var store = Store.open(folder)) {
      var history = new CanaryHistory(store);
      history.add(result("other", 0, CanaryResult.Status.BROKEN));
      store.atomically(() ->
          IntStream.range(0, 80)
              .forEach(i ->
                  history.add(
                      result(
                          "a",
                          i,
                          i < 3 ? CanaryResult.Status.PASSED : CanaryResult.Status.BROKEN))));

      assertThat(history.all()).hasSize(52);
      assertThat(history.lastPass("a")).contains(result("a", 2, CanaryResult.Status.PASSED));
      assertThat(history.latest("a").map(CanaryResult::version)).contains("1.0.79");
    }
  }
}
