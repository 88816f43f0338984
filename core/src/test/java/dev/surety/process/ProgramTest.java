package dev.surety.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Host;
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
  void aDeadlineEndsTheProgramAndItsChildren() throws Exception {
    var finished = shell("sleep 600 & echo $!; wait").withDeadline(Duration.ofSeconds(1)).run();
    assertThat(finished.timedOut()).isTrue();
    assertThat(finished.succeeded()).isFalse();
    var child = ProcessHandle.of(Long.parseLong(finished.stdout().text().strip()));
    // A dead process that nobody has reaped yet has no command.
    assertThat(child.flatMap(handle -> handle.info().command())).isEmpty();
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
