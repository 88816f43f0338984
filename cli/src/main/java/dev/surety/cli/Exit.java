package dev.surety.cli;

/// The exit statuses that scripts rely on.
public enum Exit {
  /// It holds, or the job ran.
  OK(0),
  /// Could not run: usage, configuration, a fault.
  FAILED(1),
  /// A blocking finding, a lint failure, a blocked merge, a broken chain.
  REFUSED(2),
  NEEDS_APPROVAL(3);

  private final int code;

  Exit(int code) {
    this.code = code;
  }

  public int code() {
    return code;
  }
}
