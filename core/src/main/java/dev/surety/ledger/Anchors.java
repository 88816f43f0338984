package dev.surety.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.base.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/// The tips of the chains that this clone wrote, kept outside the database. They show a chain that
/// was cut short together with its row, and a database that was deleted or rolled back. An anchor
/// may lag behind its chain, but is never ahead of what was committed.
final class Anchors {
  private final Path folder;

  Anchors(Path stateFolder) {
    folder = stateFolder.resolve("ledger-tips");
  }

  List<Tip> all() {
    var tips = new ArrayList<Tip>();
    if (Files.isDirectory(folder)) {
      try (var files =
          Files.newDirectoryStream(
              folder, file -> Tip.isChainName(file.getFileName().toString()))) {
        for (var file : files) {
          Tip.parse(file.getFileName().toString(), new String(Files.readAllBytes(file), UTF_8))
              .ifPresent(tips::add);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return tips;
  }

  void set(Tip tip) {
    try {
      var draft = Files.createDirectories(folder).resolve("draft-" + UUID.randomUUID());
      Files.writeString(draft, tip.text() + "\n");
      Files.move(draft, folder.resolve(tip.chain()), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void remove(String chain) {
    if (Tip.isChainName(chain)) {
      Scratch.delete(folder.resolve(chain));
    }
  }
}
