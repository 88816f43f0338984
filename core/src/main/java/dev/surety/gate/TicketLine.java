package dev.surety.gate;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// The `Ticket: ID` lines of a request's description.
final class TicketLine {
  private static final Pattern LINE =
      Pattern.compile("(?im)^[ \\t]*+(?:[-*+>][ \\t]++)?+[*_]*+Tickets?[*_]*+:[*_]*+[ \\t]*+(.*)$");
  private static final Pattern ID = Pattern.compile("[\\s`*\\[]*+(#?\\w[\\w.#/-]*+)");
  private static final Set<String> NO_ID = Set.of("none", "n/a", "id", "tbd");

  private TicketLine() {}

  /// What a template leaves behind, in a comment or as a placeholder, names no ticket.
  static List<String> idsIn(String description) {
    var shown = description.replaceAll("(?s)<!--.*?(?:-->|\\z)", "");
    return LINE.matcher(shown)
        .results()
        .flatMap(
            line -> Arrays.stream(line.group(1).replaceAll("\\([^()]*+\\)", "").split(",", -1)))
        .map(ID::matcher)
        .filter(Matcher::lookingAt)
        .map(id -> id.group(1).replaceFirst("\\.+$", ""))
        .filter(id -> !NO_ID.contains(id.toLowerCase(Locale.ROOT)))
        .distinct()
        .toList();
  }

  /// The one ticket of `known` that an id in another case or without its prefix stands for, or else
  /// the id as written. A loose spelling must not slip past a spec.
  static String meant(String written, List<String> known) {
    var id = written.toLowerCase(Locale.ROOT);
    var candidates =
        known.stream()
            .distinct()
            .filter(ticket ->
                ticket.toLowerCase(Locale.ROOT).endsWith("-" + id)
                    || ticket.equalsIgnoreCase(id.replaceFirst("^#", "")))
            .toList();
    return candidates.size() == 1 ? candidates.getFirst() : written;
  }
}
