package dev.surety.work;

/// Ends a step that cannot go on until something else changes.
public final class Held extends RuntimeException {
  private static final long serialVersionUID = 1;

  /// Stands among the resting tickets for all that have yet to be started.
  static final String EVERYTHING = "*";

  enum Kind {
    TICKET,
    EVERYTHING,
    DORMANT
  }

  private final Kind kind;

  private Held(String reason, Kind kind) {
    super(reason, null, false, false);
    this.kind = kind;
  }

  public static Held because(String reason) {
    return new Held(reason, Kind.TICKET);
  }

  /// For a ticket that already says what it waits for.
  public static Held quietly() {
    return because("");
  }

  /// The same, where only another process's write to the store can end the wait.
  static Held dormant() {
    return new Held("", Kind.DORMANT);
  }

  /// For an obstacle that every other ticket would meet too.
  static Held everything(String reason) {
    return new Held(reason, Kind.EVERYTHING);
  }

  Kind kind() {
    return kind;
  }

  String reason() {
    return String.valueOf(getMessage());
  }
}
