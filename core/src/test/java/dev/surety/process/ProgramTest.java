package dev.surety.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Host;
import dev.surety.testkit.Patience;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ProgramTest {
  private static Program shell(String script) {
    return Program.of(Host.current(), "sh", "-c", script);
  }

  @Test
  void passesInputAndKeepsTheStreamsApart() {
    var finished = shell("cat; echo oops >&2; exit 3").run("é".repeat(200_000).getBytes(UTF_8));
    assertThat(finished.stdout().text()).isEqualTo("é".repeat(200_000));
    assertThat(finished.stderr().text()).isEqualTo("oops\n");
    assertThat(finished.exitCode()).isEqualTo(3);
  }

  @Test
  void aDeadlineEndsTheProgram() {
    var finished = shell("sleep 600").withDeadline(Duration.ofMillis(100)).run();

    assertThat(finished.timedOut()).isTrue();
    assertThat(finished.succeeded()).isFalse();
  }

  @Test
  void theChildrenOfAProgramEndWithIt() throws Exception {
    ProcessHandle child;
    try (var running = shell("sleep 600 & echo $!; wait").start()) {
      var line = new BufferedReader(new InputStreamReader(running.stdout(), UTF_8)).readLine();
      child = ProcessHandle.of(Long.parseLong(line)).orElseThrow();
    }

    // A dead process that nobody has reaped yet has no command.
    Patience.until("the child has ended", () -> child.info().command().isEmpty());
  }

  @Test
  void longOutputKeepsItsStartAndEnd() {
    var output = shell("seq 100000").withOutputLimit(100).run().stdout();
    assertThat(output.wasCut()).isTrue();
    assertThat(output.text())
        .startsWith("1\n2\n")
        .contains("bytes left out")
        .endsWith("99999\n100000\n")
        .hasSizeLessThan(150);
  }
}
