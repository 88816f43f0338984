package dev.surety.spec;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Reads the criteria and the negative cases from their sections' lists.
final class CheckReader {
  private static final Pattern OPENING =
      Pattern.compile(
          "(?i)(?:\\[[ x]] )?[*_]{0,2}((?:AC|NEG)-\\d+)[*_]{0,2} ?(?:\\(([^()]*)\\))?[*_]{0,2} ?:[*_]{0,2}");
  private static final Pattern LABEL =
      Pattern.compile(
          "(?i)(?<![\\p{L}\\p{N}/-])[*_]{0,2}(verify by|source)[*_]{0,2}:(?!:)[*_]{0,2}");
  private static final Pattern MANUAL =
      Pattern.compile("(?i)^\\W{0,2}manual(ly)?\\W{0,2}( |$)|\\(manual\\)$");

  private final List<Problem> problems;
  private final List<Problem> warnings;
  private final Map<String, Check> checks = new LinkedHashMap<>();

  CheckReader(List<Problem> problems, List<Problem> warnings) {
    this.problems = problems;
    this.warnings = warnings;
  }

  /// Whether the passage has a check's id and a way to verify it.
  static boolean isCheck(Passage passage) {
    var prose = Passage.withoutCode(passage.text()).replace('\n', ' ');
    return OPENING.matcher(prose).lookingAt()
        && !values(prose, LABEL.matcher(prose).results().toList(), "verify by").isEmpty();
  }

  List<Check> checks() {
    return List.copyOf(checks.values());
  }

  /// Read the criteria (`AC`) first, since the negative cases (`NEG`) refer to them.
  void read(String prefix, List<Passage> section, int headingLine) {
    int known = checks.size() + problems.size();
    var item = new ArrayList<Passage>();
    for (var passage : section) {
      boolean named = OPENING.matcher(passage.text()).lookingAt();
      if (passage.depth() == 0 || named || (passage.opensItem() && passage.depth() == 1)) {
        readItem(prefix, item);
        item.clear();
      }
      if (passage.depth() > 0) {
        item.add(passage);
      } else {
        reportUnlisted(prefix, passage);
      }
    }
    readItem(prefix, item);
    if (!section.isEmpty() && checks.size() + problems.size() == known) {
      problems.add(
          new Problem(headingLine, "This section needs at least one item. Write " + form(prefix)));
    }
  }

  /// A criterion outside the list would silently go unverified.
  private void reportUnlisted(String prefix, Passage passage) {
    var lines = Passage.withoutCode(passage.text()).lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      if (OPENING.matcher(lines.get(i).replaceFirst(" \\|", ":")).lookingAt()) {
        problems.add(
            new Problem(
                passage.line() + i, "This is not an item of the list. Write " + form(prefix)));
      }
    }
  }

  private void readItem(String prefix, List<Passage> item) {
    if (item.isEmpty()) {
      return;
    }
    int line = item.getFirst().line();
    var text = item.stream().map(Passage::text).collect(Collectors.joining(" "));
    var prose = Passage.withoutCode(text).replace('\n', ' ');
    var opening = OPENING.matcher(prose);
    if (!opening.lookingAt() || !opening.group(1).toUpperCase(Locale.ROOT).startsWith(prefix)) {
      problems.add(new Problem(line, "This item has no " + prefix + " id. Write " + form(prefix)));
      return;
    }
    var id = opening.group(1).toUpperCase(Locale.ROOT);
    var labels = LABEL.matcher(prose).results().toList();
    var verifyBy = values(text, labels, "verify by");
    var source = values(text, labels, "source");
    var statement =
        shown(
            text.substring(
                opening.end(),
                Math.max(
                    opening.end(), labels.isEmpty() ? text.length() : labels.getFirst().start())));
    boolean negative = prefix.equals("NEG");

    if (statement.isEmpty()) {
      problems.add(new Problem(line, id + " does not say what must hold."));
    }
    if (verifyBy.size() > 1) {
      problems.add(
          new Problem(
              line, id + " has Verify by: more than once. Give each check an item of its own."));
    } else if (verifyBy.isEmpty() && negative) {
      warnings.add(
          new Problem(line, id + " has no Verify by:, so it will need a manual note as evidence."));
    } else if (verifyBy.isEmpty()) {
      problems.add(
          new Problem(
              line,
              id
                  + " is missing Verify by:. Add a test id, a command in backticks, or the word manual."));
    }
    if (source.isEmpty()) {
      (negative ? warnings : problems)
          .add(new Problem(line, id + " is missing Source:. Say who asked for it, or where."));
    }
    var threatens =
        negative
            ? threatened(id, line, Objects.requireNonNullElse(opening.group(2), ""))
            : List.<String>of();
    var method = method(id, line, verifyBy.isEmpty() ? "manual" : verifyBy.getFirst());
    var check =
        new Check(
            id,
            line,
            statement,
            threatens,
            method.getKey(),
            method.getValue(),
            source.isEmpty() ? "" : shown(source.getLast()));
    var earlier = checks.putIfAbsent(id, check);
    if (earlier != null) {
      problems.add(
          new Problem(line, id + " is a duplicate id: line " + earlier.line() + " has it too."));
    }
  }

  private List<String> threatened(String id, int line, String list) {
    var ids =
        Stream.of(list.toUpperCase(Locale.ROOT).split("[,;\\s*]+", -1))
            .filter(word -> !word.isEmpty() && !word.equals("AND"))
            .toList();
    if (ids.isEmpty()) {
      problems.add(new Problem(line, id + " names no criterion. Write " + form("NEG")));
    }
    ids.stream()
        .filter(named -> !named.startsWith("AC-") || !checks.containsKey(named))
        .forEach(named ->
            problems.add(new Problem(line, id + " names the unknown criterion " + named + ".")));
    return ids;
  }

  private Map.Entry<Check.Method, String> method(String id, int line, String verifyBy) {
    var parts = verifyBy.split(Passage.CODE, -1);
    if (MANUAL.matcher(shown(verifyBy)).find()) {
      return Map.entry(Check.Method.MANUAL, shown(verifyBy));
    }
    if (parts.length == 1) {
      return Map.entry(Check.Method.TEST, shown(verifyBy));
    }
    var code = parts[1].strip();
    // Of several lines, only the last one's exit status would count.
    boolean several = parts.length > 3 || code.replaceAll("(\\\\|&&)\n", " ").contains("\n");
    if (several || code.isEmpty() || code.matches("<[^<>]*>")) {
      problems.add(
          new Problem(
              line,
              id
                  + " must have one real command after Verify by:, not a placeholder or several. Join commands with &&."));
    }
    return Map.entry(
        code.matches("[\\w./-]+::[^\\s;&|]+") ? Check.Method.TEST : Check.Method.COMMAND, code);
  }

  /// The non-empty texts that follow each label of this name.
  private static List<String> values(String text, List<MatchResult> labels, String name) {
    var values = new ArrayList<String>();
    for (int i = 0; i < labels.size(); i++) {
      var value =
          text.substring(
              labels.get(i).end(),
              i + 1 < labels.size() ? labels.get(i + 1).start() : text.length());
      if (labels.get(i).group(1).equalsIgnoreCase(name)) {
        values.add(value.strip().replaceFirst("[.,;]$", "").strip());
      }
    }
    return values.stream().filter(value -> !value.isEmpty()).toList();
  }

  private static String shown(String text) {
    return text.replace(Passage.CODE, "`").replaceAll("\\s+", " ").strip();
  }

  private static String form(String prefix) {
    return "\"- "
        + (prefix.equals("AC") ? "AC-1" : "NEG-1 (AC-1)")
        + ": TEXT. Verify by: TEST. Source: TEXT\".";
  }
}
