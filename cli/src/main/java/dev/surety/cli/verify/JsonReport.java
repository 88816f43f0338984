package dev.surety.cli.verify;

import dev.surety.base.Json;
import dev.surety.git.Commit;
import dev.surety.rules.Finding;
import dev.surety.verify.Judgement;
import tools.jackson.core.JsonGenerator;

/// One line of JSON for a judgement.
final class JsonReport {
  private JsonReport() {}

  static String of(Judgement judgement) {
    var submission = judgement.submission();
    return Json.stream(json -> {
      json.writeStartObject();
      json.writeStringProperty("base", submission.base().map(Commit::id).orElse(null));
      json.writeStringProperty("head", submission.head().map(Commit::id).orElse(null));
      json.writeBooleanProperty("uncommitted", submission.hasUncommittedWork());
      json.writeStringProperty("judged", submission.description());
      json.writeArrayPropertyStart("findings");
      judgement.findings().forEach(finding -> write(finding, json));
      json.writeEndArray();
      json.writeArrayPropertyStart("notices");
      judgement.notices().forEach(json::writeString);
      json.writeEndArray();
      json.writeEndObject();
    });
  }

  private static void write(Finding finding, JsonGenerator json) {
    json.writeStartObject();
    json.writeStringProperty("rule", finding.rule());
    json.writeStringProperty("family", finding.family().id());
    json.writeStringProperty("severity", finding.severity().id());
    json.writeStringProperty("path", finding.path());
    if (finding.line() == null) {
      json.writeNullProperty("line");
    } else {
      json.writeNumberProperty("line", finding.line().intValue());
    }
    json.writeStringProperty("message", finding.message());
    json.writeStringProperty("evidence", finding.evidence());
    json.writeStringProperty("remedy", finding.remedy());
    json.writeBooleanProperty("declared", finding.declared());
    json.writeStringProperty("subject", finding.subject());
    json.writeEndObject();
  }
}
