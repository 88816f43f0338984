package dev.surety.web;

import dev.surety.base.Plural;
import dev.surety.base.Secrets;
import dev.surety.stats.Interval;
import dev.surety.work.Spending;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// Values as the pages spell them.
public final class Words {
  private static final DateTimeFormatter MINUTE =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm 'UTC'", Locale.ROOT).withZone(ZoneOffset.UTC);

  private Words() {}

  public static String time(Instant time) {
    return MINUTE.format(time);
  }

  /// An identifier such as `in_progress`, as words.
  public static String of(String identifier) {
    return identifier.replace('_', ' ').toLowerCase(Locale.ROOT);
  }

  public static String count(@Nullable Long number) {
    return number == null ? "unknown" : String.format(Locale.ROOT, "%,d", number);
  }

  public static String cost(@Nullable Double usd, boolean notional) {
    return usd == null ? "unknown" : Spending.dollars(usd) + (notional ? " notional" : "");
  }

  /// Such as "12% (7–20%)".
  public static String rate(long count, long total) {
    return total == 0
        ? "unknown"
        : Math.round(100.0 * count / total)
            + "% ("
            + Interval.wilson((int) count, (int) total).describe()
            + ")";
  }

  /// Secrets go first, since a cut could hide one from the search.
  public static String clipped(String text, int limit) {
    if (text.length() <= limit) {
      return text;
    }
    var safe = Secrets.redact(text);
    return safe.length() <= limit
        ? safe
        : safe.substring(0, limit)
            + "… ["
            + Plural.of(safe.length() - limit, "more character")
            + "]";
  }
}
