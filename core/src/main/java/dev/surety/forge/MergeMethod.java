package dev.surety.forge;

import java.util.Locale;

/// How a request's commits reach its base.
public enum MergeMethod {
  MERGE,
  SQUASH,
  REBASE,
  /// GitHub's merge queue, which picks the method itself.
  QUEUE;

  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
