package dev.surety.cli.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.base.Json;
import dev.surety.cli.Terminal;
import dev.surety.rules.Finding;
import dev.surety.verify.Judgement;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/// SARIF 2.1.0, as code scanning services take it.
final class SarifReport implements Report {
  private final Terminal out;
  private final List<Finding> findings = new ArrayList<>();
  private final Set<String> notices = new LinkedHashSet<>();

  SarifReport(Terminal out) {
    this.out = out;
  }

  @Override
  public void add(Judgement judgement) {
    findings.addAll(judgement.findings());
    notices.addAll(judgement.notices());
  }

  @Override
  public void finish() {
    var log = Json.mapper().createObjectNode();
    log.put("$schema", "https://json.schemastore.org/sarif-2.1.0.json").put("version", "2.1.0");
    var run = log.putArray("runs").addObject();
    var rules = run.putObject("tool").putObject("driver").put("name", "Surety").putArray("rules");
    for (var rule : RuleBook.rules()) {
      var entry = rules.addObject().put("id", rule.id());
      entry.putObject("shortDescription").put("text", RuleBook.summary(rule));
      entry.putObject("help").put("text", rule.page()).put("markdown", rule.page());
    }
    var notifications =
        run.putArray("invocations")
            .addObject()
            .put("executionSuccessful", true)
            .putArray("toolExecutionNotifications");
    notices.forEach(notice ->
        notifications
            .addObject()
            .put("level", "note")
            .putObject("message")
            .put("text", plain(notice)));
    var results = run.putArray("results");
    findings.forEach(finding -> describe(finding, results.addObject()));
    out.raw(log + "\n");
  }

  private static void describe(Finding finding, ObjectNode result) {
    result.put("ruleId", finding.rule()).put("level", finding.blocks() ? "error" : "note");
    result.putObject("message").put("text", plain(Report.prose(finding)));
    // GitHub rejects a result with no location, so one about the whole change points at the root.
    var location = result.putArray("locations").addObject().putObject("physicalLocation");
    var path = Objects.requireNonNullElse(finding.path(), ".");
    location
        .putObject("artifactLocation")
        .put("uri", URLEncoder.encode(path, UTF_8).replace("+", "%20").replace("%2F", "/"));
    location.putObject("region").put("startLine", Objects.requireNonNullElse(finding.line(), 1));
    result.putObject("partialFingerprints").put("surety/v1", Report.fingerprint(finding));
    result
        .putObject("properties")
        .put("family", finding.family().id())
        .put("declared", finding.declared());
  }

  /// In a SARIF message, brackets make links and braces make placeholders.
  private static String plain(String text) {
    return text.replaceAll("[\\\\\\[\\]]", "\\\\$0").replaceAll("[{}]", "$0$0");
  }
}
