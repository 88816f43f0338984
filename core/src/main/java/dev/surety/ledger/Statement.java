package dev.surety.ledger;

import dev.surety.base.Json;
import java.time.Instant;
import tools.jackson.core.JsonGenerator;

/// What a record says, apart from its place in a chain. This is the part that a person signs.
///
/// @param body one JSON value, kept byte for byte
public record Statement(Instant time, String kind, String subject, Actor actor, String body) {
  String text() {
    return Json.stream(json -> {
      json.writeStartObject();
      writeFields(json);
      json.writeEndObject();
    });
  }

  void writeFields(JsonGenerator json) {
    json.writeStringProperty("time", time.toString());
    json.writeStringProperty("kind", kind);
    json.writeStringProperty("subject", subject);
    json.writeStringProperty("actor", actor.toString());
    json.writeName("body");
    json.writeRawValue(body);
  }
}
