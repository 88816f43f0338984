package dev.surety.forge;

import dev.surety.base.Secrets;
import dev.surety.base.UserError;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// A call to a forge that failed.
public final class ForgeError extends UserError {
  private static final long serialVersionUID = 1;

  private final int status;
  private final @Nullable Duration retryAfter;

  ForgeError(String message, String hint, int status, @Nullable Duration retryAfter) {
    super(Secrets.redact(message), hint);
    this.status = status;
    this.retryAfter = retryAfter;
  }

  static ForgeError unexpected(String detail) {
    return new ForgeError(
        "The forge's answer was not as expected: " + detail,
        "Check the server's address, and try again.",
        0,
        null);
  }

  /// The HTTP status, or 0 when no usable answer came.
  public int status() {
    return status;
  }

  /// When a rate limit or an outage may be over. Empty for a failure that waiting will not cure.
  public Optional<Duration> retryAfter() {
    return Optional.ofNullable(retryAfter);
  }

  /// Whether the server certainly did not act on the call.
  public boolean isRefusal() {
    return status >= 400 && status < 500;
  }
}
