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

/// Keeps `bin/fuzz` in working order. It feeds no mangled input, which would differ whenever a
/// sample was edited.
@Tag("slow")
class TargetsTest {
  static Set<String> targets() {
    return Targets.ALL.keySet();
  }

  @ParameterizedTest
  @MethodSource("targets")
  void aTargetReadsItsSamplesAndASeedRepeatsAnInput(String target, @TempDir Path folder)
      throws IOException {
    var samples = Targets.ALL.get(target).apply(folder.toRealPath());

    assertThat(samples).isNotEmpty();
    for (var sample : samples.stream().limit(6).toList()) {
      assertThatCode(() -> sample.feed(sample.text())).doesNotThrowAnyException();
      assertThat(new Mangler(1).mangle(sample)).isEqualTo(new Mangler(1).mangle(sample));
    }
  }
}
