package dev.surety.work;

/// Ends a step that cannot go on until something else changes.
public final class Held extends RuntimeException {
  private static final long serialVersionUID = 1;

  /// Stands among the resting tickets for all that have yet to be started.
  static final String EVERYTHING = "*";

  private final boolean everything;

  private Held(String reason, boolean everything) {
    super(reason, null, false, false);
    this.everything = everything;
  }

  public static Held because(String reason) {
    return new Held(reason, false);
  }

  /// For a ticket that already says what it waits for.
  public static Held quietly() {
    return because("");
  }

  /// For an obstacle that every other ticket would meet too.
  static Held everything(String reason) {
    return new Held(reason, true);
  }

  boolean holdsEverything() {
    return everything;
  }

  String reason() {
    return String.valueOf(getMessage());
  }
}
