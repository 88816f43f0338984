package dev.surety.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Keeps `bin/fuzz` in working order.
@Tag("slow")
class TargetsTest {
  static Set<String> targets() {
    return Targets.ALL.keySet();
  }

  @ParameterizedTest
  @MethodSource("targets")
  void aTargetHasSamplesAndSurvivesAFewInputs(String target, @TempDir Path folder)
      throws IOException {
    var samples = Targets.ALL.get(target).apply(folder.toRealPath());

    assertThat(samples).isNotEmpty();
    for (int seed = 0; seed < 10; seed++) {
      var mangler = new Mangler(seed);
      var sample = mangler.pick(samples);
      var input = mangler.mangle(sample);
      assertThatCode(() -> sample.feed(input)).as("seed %d", seed).doesNotThrowAnyException();
    }
  }
}
