package dev.surety.ab;

import dev.surety.agent.Agent;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Takes out of a side's work whatever would tell the judge who made it. Style cannot be removed.
final class Blind {
  private static final List<String> VENDORS =
      List.of(
          "anthropic",
          "claude code",
          "claude",
          "sonnet",
          "opus",
          "haiku",
          "openai",
          "chatgpt",
          "codex",
          "gpt",
          "gemini cli",
          "gemini",
          "opencode");

  private static final Pattern SIGNATURE =
      Pattern.compile(
          "(?im)^[^\\w\\n]*+(co-authored-by:|signed-off-by:|generated (with|by) |(agent|model|session|cost|tokens):).*\\n?");

  private final List<String> names;

  /// Both sides lose the names of both, so that a gap gives neither away.
  Blind(List<Agent> agents, List<String> tickets) {
    var own =
        agents.stream()
            .flatMap(agent ->
                Stream.of(
                    agent.name(), agent.family(), Objects.requireNonNullElse(agent.model(), "")));
    names =
        Stream.of(own, VENDORS.stream(), tickets.stream())
            .flatMap(some -> some)
            .filter(name -> name.length() > 1 && !name.equals(Agent.UNKNOWN_FAMILY))
            .distinct()
            .sorted(Comparator.comparingInt(String::length).reversed())
            .toList();
  }

  String claim(String text) {
    return without(names, SIGNATURE.matcher(text).replaceAll(""));
  }

  /// A name that the ticket or the old code uses is part of the subject, and stays.
  String diff(String diff, String ticket) {
    var given =
        diff.lines()
            .filter(line -> line.startsWith(" ") || line.startsWith("-"))
            .collect(Collectors.joining("\n", ticket + "\n", ""));
    return without(
        names.stream().filter(name -> !pattern(List.of(name)).matcher(given).find()).toList(),
        diff);
  }

  private static String without(List<String> names, String text) {
    return names.isEmpty() ? text : pattern(names).matcher(text).replaceAll("[removed]");
  }

  /// A name goes with its version, as in "gpt-5.5".
  private static Pattern pattern(List<String> names) {
    var any = names.stream().map(Pattern::quote).collect(Collectors.joining("|"));
    return Pattern.compile("(?i)(?<![a-z0-9])(" + any + ")([- ]?\\d++([.-]\\d++){0,3})?(?![a-z])");
  }
}
