package dev.surety.cli.verify;

import dev.surety.base.Json;
import dev.surety.base.Sha256;
import dev.surety.cli.Terminal;
import dev.surety.verify.Judgement;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import tools.jackson.databind.node.ArrayNode;

/// GitLab's Code Quality report.
final class CodeQualityReport implements Report {
  private final Terminal out;
  private final ArrayNode issues = Json.mapper().createArrayNode();
  private final Map<String, Integer> seen = new HashMap<>();

  CodeQualityReport(Terminal out) {
    this.out = out;
  }

  @Override
  public void add(Judgement judgement) {
    for (var finding : judgement.findings()) {
      var fingerprint = Report.fingerprint(finding);
      // GitLab shows only one of the issues that share a fingerprint.
      var issue =
          issues
              .addObject()
              .put("description", Report.prose(finding))
              .put("check_name", finding.rule())
              .put("fingerprint", Sha256.of(fingerprint + seen.merge(fingerprint, 1, Integer::sum)))
              .put("severity", finding.blocks() ? "blocker" : "info");
      issue
          .putObject("location")
          .put("path", Objects.requireNonNullElse(finding.path(), "."))
          .putObject("lines")
          .put("begin", Objects.requireNonNullElse(finding.line(), 1));
    }
  }

  @Override
  public void finish() {
    out.raw(issues + "\n");
  }
}
