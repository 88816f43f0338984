package dev.surety.cli.agent;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// Telemetry as people read it. What is unknown shows as a dash.
final class Figures {

  private Figures() {}

  static String text(@Nullable Object value) {
    return value == null ? "-" : value.toString();
  }

  static String cost(@Nullable Double usd, boolean notional) {
    if (usd == null) {
      return "-";
    }
    return "$"
        + String.format(Locale.ROOT, usd < 0.1 ? "%.4f" : "%.2f", usd)
        + (notional ? " notional" : "");
  }

  static String seconds(@Nullable Long milliseconds) {
    return milliseconds == null ? "-" : String.format(Locale.ROOT, "%.1f s", milliseconds / 1000.0);
  }

  static String time(Instant time) {
    return time.truncatedTo(ChronoUnit.SECONDS).toString();
  }
}
