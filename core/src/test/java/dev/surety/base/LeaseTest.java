package dev.surety.base;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LeaseTest {
  @TempDir Path folder;

  @Test
  void aNewLeaseClearsWhatWasAbandonedAndNothingThatIsInUse() throws IOException {
    var parent = folder.resolve("runs");
    try (var used = Lease.in(parent)) {
      var abandoned = Files.createDirectories(parent.resolve("killed/work"));

      Lease.in(Files.createSymbolicLink(folder.resolve("alias"), parent)).close();

      assertThat(abandoned.getParent()).doesNotExist();
      assertThat(Lease.free(used.path())).isFalse();
      assertThat(used.path()).isDirectory();
    }
    assertThat(parent).isEmptyDirectory();
  }

  @Test
  void aCacheThatWasDeletedIsLockedAnewForOtherProcessesToSee() {
    var cache = folder.resolve("cache");
    Lease.in(cache.resolve("runs")).close();
    Scratch.delete(cache);

    try (var _ = Lease.in(cache.resolve("runs"))) {
      assertThat(cache.resolve("runs.lock")).exists();
    }
  }
}
