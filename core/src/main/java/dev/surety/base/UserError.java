package dev.surety.base;

import org.jspecify.annotations.Nullable;

/// A failure that the user can put right. The message says what happened, the hint what to do next.
public class UserError extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String hint;

  public UserError(String message, String hint) {
    this(message, hint, null);
  }

  public UserError(String message, String hint, @Nullable Throwable cause) {
    super(message, cause);
    this.hint = hint;
  }

  public String hint() {
    return hint;
  }
}
