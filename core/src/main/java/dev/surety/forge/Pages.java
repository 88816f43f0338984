package dev.surety.forge;

import java.time.Duration;

/// Limits the reading of one list, of which a server could offer pages without end.
public final class Pages {
  private static final int LIMIT = 100;

  private final String what;
  private final Duration patience;
  private final long start = System.nanoTime();
  private int read;

  Pages(String what, Duration patience) {
    this.what = what;
    this.patience = patience;
  }

  /// Counts a page that is about to be read. Running out of time is a [ForgeError].
  public boolean allowAnother() {
    if (System.nanoTime() - start > patience.toNanos()) {
      throw Http.late(what + " did not end", patience);
    }
    return ++read <= LIMIT;
  }
}
