package dev.surety.cli.verify;

import dev.surety.base.Plural;
import dev.surety.base.Secrets;
import dev.surety.cli.Style;
import dev.surety.cli.Terminal;
import dev.surety.rules.Finding;
import dev.surety.verify.Judgement;

/// Findings for people, laid out like compiler errors.
public final class TextReport implements Report {
  private final Terminal out;
  private final boolean many;
  private int judged;
  private int blocked;

  TextReport(Terminal out, boolean many) {
    this.out = out;
    this.many = many;
  }

  /// Writes one finding, and an empty line after it.
  public static void write(Finding finding, Terminal out) {
    var label =
        finding.severity().id()
            + "["
            + finding.rule()
            + "]"
            + (finding.declared() ? " declared" : "");
    out.write(finding.blocks() ? Style.RED : Style.YELLOW, label).write(": ");
    out.write(Style.BOLD, Terminal.oneLine(finding.message())).line("");
    if (finding.path() != null) {
      out.write(Style.DIM, "  --> ").line(Terminal.oneLine(Report.place(finding)));
    }
    finding.evidence().lines().forEach(line -> out.write(Style.DIM, "   | ").line(line));
    if (!finding.remedy().isEmpty() && !finding.declared()) {
      out.write(Style.DIM, "   = to clear: ").line(Terminal.oneLine(finding.remedy()));
    }
    out.line("");
  }

  @Override
  public void add(Judgement judgement) {
    judged++;
    blocked += judgement.blocks() ? 1 : 0;
    var findings = judgement.findings();
    var submission = judgement.submission();
    if (many) {
      if (!findings.isEmpty()) {
        var commit = submission.head().orElseThrow();
        out.write(
                Style.BOLD,
                commit.shortId() + " " + Terminal.oneLine(Secrets.redact(commit.subject())))
            .line("\n");
        findings.forEach(finding -> write(finding, out));
      }
      return;
    }
    var claim =
        judgement.change().claim().text().isBlank() ? ", no claim (give one with --claim)" : "";
    out.line(
        "Judging "
            + Terminal.oneLine(submission.description())
            + ": "
            + Plural.of(judgement.change().files().size(), "file")
            + " changed"
            + claim
            + ".");
    judgement.notices().forEach(notice -> out.line(Terminal.oneLine(notice)));
    out.line("");
    findings.forEach(finding -> write(finding, out));
    out.write(judgement.blocks() ? Style.RED : Style.GREEN, Report.tally(findings) + ".");
    out.line(
        findings.isEmpty()
            ? ""
            : " `surety explain " + findings.getFirst().rule() + "` describes the rule.");
  }

  @Override
  public void finish() {
    if (many) {
      out.line(Plural.of(judged, "commit") + " judged, " + blocked + " blocked.");
    }
  }
}
