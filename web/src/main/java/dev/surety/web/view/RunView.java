package dev.surety.web.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.agent.Run;
import dev.surety.agent.Runs;
import dev.surety.web.Sources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.Optional;

/// One run of an agent, with the end of its transcript.
///
/// @param ended empty while it runs
public record RunView(Runs.Underway start, Optional<Run> ended, String log) {
  private static final int LOG_BYTES = 400_000;

  public static Optional<RunView> of(Sources sources, String id) {
    var runs = sources.runs();
    // Asked in this order, a run that ends meanwhile is still found.
    var underway = runs.underway().stream().filter(run -> run.id().equals(id)).findFirst();
    var ended = runs.find(id);
    return ended
        .map(run ->
            new Runs.Underway(
                run.id(), run.agent(), run.role().id(), run.trial(), run.ticket(), run.started()))
        .or(() -> underway)
        .map(start -> new RunView(start, ended, tail(runs, id, LOG_BYTES)));
  }

  /// Up to the last `bytes` of a transcript, which has no secrets to cut in two.
  public static String tail(Runs runs, String id, int bytes) {
    try (var file = Files.newByteChannel(runs.transcript(id))) {
      long skipped = Math.max(0, file.size() - bytes);
      var text =
          new String(Channels.newInputStream(file.position(skipped)).readNBytes(bytes), UTF_8);
      return skipped == 0 ? text : "[earlier output left out]\n" + text;
    } catch (NoSuchFileException _) {
      return "";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
