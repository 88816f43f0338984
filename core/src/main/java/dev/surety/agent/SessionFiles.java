package dev.surety.agent;

import dev.surety.agent.backend.OutputReading;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/// Follows the session files that a CLI keeps in its home, for the figures that its output lacks.
final class SessionFiles {
  private static final class Followed {
    final Lines lines;
    long position;

    Followed(Lines lines) {
      this.lines = lines;
    }
  }

  private static final int MOST_FILES = 1000;

  private final Path home;
  private final OutputReading reading;
  private final Map<Path, Followed> files = new HashMap<>();

  SessionFiles(Path home, OutputReading reading) {
    this.home = home;
    this.reading = reading;
  }

  /// Reads what was added since the last call.
  void catchUp() {
    var folder = reading.sessionFolder().map(home::resolve);
    if (folder.isEmpty()) {
      return;
    }
    try (var found =
        Files.find(
            folder.get(),
            5,
            (file, kind) -> kind.isRegularFile() && file.toString().endsWith(".jsonl"))) {
      for (var file : found.limit(MOST_FILES).toList()) {
        var followed =
            files.computeIfAbsent(
                file,
                _ -> new Followed(new Lines(line -> reading.sessionLine(file.toString(), line))));
        try (var channel = Files.newByteChannel(file, LinkOption.NOFOLLOW_LINKS)) {
          followed.position +=
              Channels.newInputStream(channel.position(followed.position))
                  .transferTo(followed.lines);
        }
      }
    } catch (IOException | UncheckedIOException _) {
      // The CLI makes and moves these files as it goes. What is never read stays unknown.
    }
  }
}
