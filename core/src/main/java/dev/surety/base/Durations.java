package dev.surety.base;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Pattern;

/// Lengths of time as people type and read them.
public final class Durations {
  private static final Pattern TYPED = Pattern.compile("(\\d{1,9}) ?(ms|[smhdw])");

  /// Anything longer means "for ever" too, and would overflow a count of nanoseconds.
  private static final Duration LONGEST = Duration.ofDays(36_500);

  private Durations() {}

  /// Reads `500ms`, `90s`, `10m`, `12h`, `14d` or `2w`.
  public static Optional<Duration> parse(String text) {
    var typed = TYPED.matcher(text.strip());
    if (!typed.matches()) {
      return Optional.empty();
    }
    long amount = Long.parseLong(typed.group(1));
    var duration =
        switch (typed.group(2)) {
          case "ms" -> Duration.ofMillis(amount);
          case "s" -> Duration.ofSeconds(amount);
          case "m" -> Duration.ofMinutes(amount);
          case "h" -> Duration.ofHours(amount);
          case "d" -> Duration.ofDays(amount);
          default -> Duration.ofDays(7 * amount);
        };
    return Optional.of(duration.compareTo(LONGEST) > 0 ? LONGEST : duration);
  }

  /// Whether `gap` lies between two times. Either may be the later, since clocks also jump back.
  public static boolean apart(Instant one, Instant other, Duration gap) {
    return Duration.between(one, other).abs().compareTo(gap) >= 0;
  }

  /// Rounds down to the largest unit that fits: "4 days", "1 minute".
  public static String describe(Duration duration) {
    if (duration.toDays() > 0) {
      return Plural.of(duration.toDays(), "day");
    }
    if (duration.toHours() > 0) {
      return Plural.of(duration.toHours(), "hour");
    }
    return duration.toMinutes() > 0
        ? Plural.of(duration.toMinutes(), "minute")
        : Plural.of(Math.max(0, duration.toSeconds()), "second");
  }
}
