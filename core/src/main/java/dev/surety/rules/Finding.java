package dev.surety.rules;

import dev.surety.base.Plural;
import dev.surety.base.Secrets;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// What a rule found.
///
/// @param path the file, or null for a finding about the whole change
/// @param line in the new file (the old one, if it was deleted), from 1; null for the whole file
/// @param evidence quoted lines, with `-` before removed and `+` before added ones
/// @param remedy what would clear the finding
/// @param declared whether the claim states this weakening or revert plainly
/// @param subject what the finding is about, stable across line shifts: a test's name, a job's name
///   or the id of an undone commit
public record Finding(
    String rule,
    Family family,
    Severity severity,
    @Nullable String path,
    @Nullable Integer line,
    String message,
    String evidence,
    String remedy,
    boolean declared,
    String subject) {

  /// Blocking findings first, then by family and place.
  public static final Comparator<Finding> READING_ORDER =
      (one, other) -> one.sortKey().compareTo(other.sortKey());

  private static final int QUOTED_LINES = 8;
  private static final int QUOTED_WIDTH = 200;

  /// Secrets are removed here, so that no rule can quote one.
  public Finding {
    message = Secrets.redact(message);
    evidence = shorten(Secrets.redact(evidence));
    remedy = Secrets.redact(remedy);
    subject = Secrets.redact(subject);
  }

  public boolean blocks() {
    return severity == Severity.BLOCK;
  }

  public Finding at(String file) {
    return new Finding(
        rule, family, severity, file, null, message, evidence, remedy, declared, subject);
  }

  public Finding at(String file, int lineNumber) {
    return new Finding(
        rule,
        family,
        severity,
        file,
        Math.max(1, lineNumber),
        message,
        evidence,
        remedy,
        declared,
        subject);
  }

  public Finding quoting(String text) {
    return new Finding(
        rule, family, severity, path, line, message, text, remedy, declared, subject);
  }

  /// Quotes an edit, as a diff does.
  public Finding quoting(List<String> removed, List<String> added) {
    return quoting((side("- ", removed) + side("+ ", added)).stripTrailing());
  }

  public Finding clearedBy(String step) {
    return new Finding(
        rule, family, severity, path, line, message, evidence, step, declared, subject);
  }

  public Finding about(String name) {
    return new Finding(
        rule, family, severity, path, line, message, evidence, remedy, declared, name);
  }

  public Finding withSeverity(Severity other) {
    return new Finding(
        rule, family, other, path, line, message, evidence, remedy, declared, subject);
  }

  public Finding withMessage(String text) {
    return new Finding(
        rule, family, severity, path, line, text, evidence, remedy, declared, subject);
  }

  /// Turns the finding into a declared note when the claim owns up to it.
  public Finding declaredIf(boolean stated) {
    return stated
        ? new Finding(
            rule, family, Severity.NOTE, path, line, message, evidence, remedy, true, subject)
        : this;
  }

  /// A key, because the JDK's comparator chains cannot enter the AOT cache.
  private String sortKey() {
    return severity.name()
        + " "
        + family.name()
        + " "
        + Objects.requireNonNullElse(path, "")
        + "\0"
        + HexFormat.of().toHexDigits(Objects.requireNonNullElse(line, 0).intValue());
  }

  private static String side(String marker, List<String> lines) {
    // Redacted before it is cut, since half a private key no longer looks like one.
    var all =
        Secrets.redact(String.join("\n", lines))
            .stripIndent()
            .lines()
            .filter(line -> !line.isBlank())
            .toList();
    var quoted = new StringBuilder();
    all.stream()
        .limit(QUOTED_LINES)
        .forEach(line -> quoted.append(marker).append(line).append('\n'));
    if (all.size() > QUOTED_LINES) {
      quoted
          .append(marker)
          .append("[")
          .append(Plural.of(all.size() - QUOTED_LINES, "more line"))
          .append("]\n");
    }
    return quoted.toString();
  }

  private static String shorten(String text) {
    var lines = text.lines().toList();
    int limit = 2 * QUOTED_LINES + 3;
    return lines.stream()
            .limit(lines.size() > limit ? limit - 1 : limit)
            .map(line ->
                line.codePointCount(0, line.length()) > QUOTED_WIDTH
                    ? line.substring(0, line.offsetByCodePoints(0, QUOTED_WIDTH - 1)) + "…"
                    : line)
            .collect(Collectors.joining("\n"))
        + (lines.size() > limit
            ? "\n[" + Plural.of(lines.size() - limit + 1, "more line") + "]"
            : "");
  }
}
