package dev.surety.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.cli.Cli;
import dev.surety.store.Store;
import dev.surety.testkit.TestRepository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DamagedStoreTest {
  private static final int PAGE = 4096;

  @TempDir Path folder;
  private TestRepository git;
  private Path state;

  @BeforeEach
  void unpack() {
    git = StoreFixture.unpack(folder);
    state = git.root().resolve(".git/surety");
  }

  @Test
  void damageToAnyPageIsFound() throws IOException {
    var file = state.resolve("surety.db");
    var whole = Files.readAllBytes(file);

    for (int start = 0; start < whole.length; start += 5 * PAGE) {
      var bytes = whole.clone();
      Arrays.fill(bytes, start, start + PAGE, (byte) 0x55);
      Files.write(file, bytes);

      assertThat(Cli.surety(git, "ledger", "verify").exits(1).err())
          .as("at %d", start)
          .contains("is damaged", "backup")
          .hasLineCount(2);
    }
  }

  @Test
  void aStoreThatWasEmptiedDoesNotPassForANewOne() throws IOException {
    Files.write(state.resolve("surety.db"), new byte[0]);

    assertThat(Cli.surety(git, "ledger", "verify").exits(2).out()).contains("truncated");
  }

  @Test
  void aRowThatCannotBeReadIsTheStoresFault() {
    try (var store = Store.open(state)) {
      store.update("UPDATE runs SET json = substr(json, 1, 30)");
    }

    assertThat(Cli.surety(git, "runs").exits(1).err())
        .contains("is damaged: a row cannot be read")
        .hasLineCount(2);
  }

  @Test
  void aNewerVersionsStoreStopsCommandsAndASchedulerThatHadItOpen() {
    try (var watching = Store.open(state);
        var newer = Store.open(state)) {
      newer.update("PRAGMA user_version = 999");

      assertThatThrownBy(watching::revision).hasMessageContaining("newer Surety");
    }
    assertThat(Cli.surety(git, "ticket", "done", "t-spec").exits(1).err())
        .contains("newer Surety", "Upgrade");
  }
}
