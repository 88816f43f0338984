package dev.surety.gate.guard.shell;

/// A command line that is past the limits within which it can be read.
public final class TooIntricate extends RuntimeException {
  private static final long serialVersionUID = 1;

  TooIntricate(String limit) {
    super(limit);
  }
}
