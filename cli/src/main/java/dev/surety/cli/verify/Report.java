package dev.surety.cli.verify;

import dev.surety.base.Plural;
import dev.surety.base.Sha256;
import dev.surety.cli.Terminal;
import dev.surety.rules.Finding;
import dev.surety.verify.Judgement;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Writes judgements in one format, as they arrive.
interface Report {
  static List<String> formats() {
    return List.of("text", "json", "sarif", "markdown", "github", "gitlab");
  }

  void add(Judgement judgement);

  default void finish() {}

  /// `many` says that a stretch of history is being judged, commit by commit.
  static Report in(String format, Terminal out, boolean many) {
    return switch (format) {
      case "json" -> judgement -> out.raw(JsonReport.of(judgement) + "\n");
      case "sarif" -> new SarifReport(out);
      case "markdown" -> judgement -> out.line(MarkdownReport.of(judgement));
      case "github" -> judgement -> out.write(GitHubAnnotations.of(judgement));
      case "gitlab" -> new CodeQualityReport(out);
      default -> new TextReport(out, many);
    };
  }

  /// "2 blocking findings, 1 note".
  static String tally(List<Finding> findings) {
    long blocking = findings.stream().filter(Finding::blocks).count();
    long notes = findings.size() - blocking;
    return (blocking == 0 ? "No blocking finding" : Plural.of(blocking, "blocking finding"))
        + (notes == 0 ? "" : ", " + Plural.of(notes, "note"));
  }

  /// `path:line`, as much of it as the finding has.
  static String place(Finding finding) {
    return Objects.requireNonNullElse(finding.path(), "")
        + (finding.line() == null ? "" : ":" + finding.line());
  }

  /// All of a finding as plain text, for formats that have one field for it.
  static String prose(Finding finding) {
    return Stream.of(
            (finding.declared() ? "Declared: " : "") + finding.message(),
            finding.evidence(),
            finding.remedy().isEmpty() ? "" : "To clear: " + finding.remedy())
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining("\n"));
  }

  /// Stays the same while lines shift, so that a forge can follow a finding between runs.
  static String fingerprint(Finding finding) {
    return Sha256.of(
        String.join(
            "\0",
            finding.rule(),
            String.valueOf(finding.path()),
            finding.subject(),
            finding.evidence()));
  }
}
