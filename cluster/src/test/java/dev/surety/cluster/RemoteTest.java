package dev.surety.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.base.Host;
import dev.surety.git.Repository;
import dev.surety.testkit.TestRepository;
import java.nio.file.Path;
import java.time.Clock;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RemoteTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "https://dev:hunter2@example.org/a/b.git, https://example.org/a/b.git",
    "https://opaque@example.org/a@b, https://example.org/a@b",
    "ssh://git:hunter2@example.org:22/a, ssh://git@example.org:22/a",
    "git@example.org:a/b.git, git@example.org:a/b.git"
  })
  void leavesLoginsOut(String configured, String sent) {
    var checkout = new TestRepository(folder);
    checkout.git("remote", "add", "origin", configured);
    try (var repository = open(checkout)) {
      assertThat(Remote.usual(repository)).isEqualTo(sent);
      assertThatThrownBy(() -> Remote.url(repository, "orgin")).hasMessageContaining("orgin");
    }
  }

  private static Repository open(TestRepository checkout) {
    return Repository.open(new Host(checkout.environment(), Clock.systemUTC()), checkout.root());
  }
}
