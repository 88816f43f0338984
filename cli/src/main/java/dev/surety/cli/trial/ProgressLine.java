package dev.surety.cli.trial;

import dev.surety.base.Durations;
import dev.surety.cli.Terminal;
import dev.surety.trial.Progress;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;

/// A trial's progress with the time left: a bar on a terminal, and now and then a line in a log.
final class ProgressLine implements Progress {
  private static final int WIDTH = 20;
  private static final Duration LOG_EVERY = Duration.ofSeconds(15);

  /// Steps that come sooner than this were read from the journal, and say nothing of the pace.
  private static final Duration INSTANT = Duration.ofMillis(500);

  private final Terminal terminal;
  private final Clock clock;
  private String phase = "";
  private Instant since = Instant.EPOCH;
  private int doneAtFirst;
  private Instant logged = Instant.EPOCH;

  ProgressLine(Terminal terminal, Clock clock) {
    this.terminal = terminal;
    this.clock = clock;
  }

  @Override
  public void advance(String name, int done, int total) {
    var now = clock.instant();
    if (!name.equals(phase) || now.isBefore(since.plus(INSTANT))) {
      phase = name;
      since = now;
      logged = now;
      doneAtFirst = done;
    }
    var text = name + ": " + done + " of " + total;
    if (done > doneAtFirst) {
      var left =
          Duration.between(since, now).multipliedBy(total - done).dividedBy(done - doneAtFirst);
      text += ", about " + Durations.describe(left) + " left";
    }
    int filled = WIDTH * done / Math.max(1, total);
    terminal.progress("[" + "#".repeat(filled) + "-".repeat(WIDTH - filled) + "] " + text);
    if (!terminal.isInteractive() && now.isAfter(logged.plus(LOG_EVERY))) {
      logged = now;
      terminal.line(text);
    }
  }

  @Override
  public void say(String message) {
    terminal.line(message);
  }
}
