package dev.surety.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreTest {
  @TempDir Path folder;

  @Test
  void aFailedTransactionLeavesNothing() {
    try (var store = Store.open(folder)) {
      store.update("CREATE TABLE scratch (n INTEGER)");
      assertThatThrownBy(() ->
              store.atomically(() -> {
                store.atomically(() -> store.update("INSERT INTO scratch VALUES (?)", 1));
                throw new IllegalStateException();
              }))
          .isInstanceOf(IllegalStateException.class);
      assertThat(store.query("SELECT n FROM scratch", row -> row.getInt(1))).isEmpty();
    }
  }

  @Test
  void writesAreDurable() {
    try (var store = Store.open(folder.resolve("a b?c#d é"))) {
      var settings =
          Stream.of("journal_mode", "synchronous", "fullfsync")
              .flatMap(name -> store.first("PRAGMA " + name, row -> row.getString(1)).stream());
      assertThat(settings).containsExactly("wal", "2", "1");
    }
    assertThat(folder.resolve("a b?c#d é/surety.db")).exists();
  }

  @Test
  void aStoreFromANewerVersionIsRefusedUntouched() throws IOException {
    try (var store = Store.open(folder)) {
      store.update("PRAGMA user_version = 999");
    }
    var before = Files.readAllBytes(folder.resolve("surety.db"));
    assertThatThrownBy(() -> Store.open(folder))
        .isInstanceOf(UserError.class)
        .hasMessageContaining("newer Surety");
    assertThat(folder.resolve("surety.db")).hasBinaryContent(before);
  }
}
