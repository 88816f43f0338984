package dev.surety.ledger;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.surety.base.Json;
import dev.surety.base.Sha256;
import dev.surety.base.UserError;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Optional;
import java.util.function.UnaryOperator;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.node.ObjectNode;

/// One entry in the ledger. `hash` covers every other field, and `prev` is the hash before it.
public record LedgerRecord(
    String chain, long seq, String prev, Statement statement, String signature, String hash) {

  static LedgerRecord after(Tip tip, Statement statement, String signature) {
    var open =
        new LedgerRecord(tip.chain(), tip.length() + 1, tip.head(), statement, signature, "");
    return new LedgerRecord(
        open.chain, open.seq, open.prev, statement, signature, open.contentHash());
  }

  /// Reads a line that [#json] wrote. Anything else gives nothing.
  static Optional<LedgerRecord> parse(String line) {
    var fields = new HashMap<String, String>();
    try (var parser = Json.parser(line)) {
      parser.nextToken();
      for (var name = parser.nextName();
          name != null && !name.equals("body");
          name = parser.nextName()) {
        parser.nextToken();
        fields.put(name, parser.getString());
      }
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        return Optional.empty();
      }
      int start = (int) parser.currentTokenLocation().getCharOffset();
      parser.skipChildren();
      var body = line.substring(start, (int) parser.currentTokenLocation().getCharOffset() + 1);
      UnaryOperator<String> field = name -> fields.getOrDefault(name, "");
      var statement =
          new Statement(
              Instant.parse(field.apply("time")),
              field.apply("kind"),
              field.apply("subject"),
              Actor.parse(field.apply("actor")),
              body);
      var record =
          new LedgerRecord(
              field.apply("chain"),
              Long.parseLong(field.apply("seq")),
              field.apply("prev"),
              statement,
              field.apply("signature"),
              field.apply("hash"));
      // Another time would not come back from the database as it went in.
      boolean storable =
          statement.time().truncatedTo(ChronoUnit.MICROS).equals(statement.time())
              && Math.abs(statement.time().getEpochSecond()) < Long.MAX_VALUE / 1_000_000;
      return Optional.of(record).filter(read -> storable && read.json().equals(line));
    } catch (JacksonException | DateTimeParseException | NumberFormatException _) {
      return Optional.empty();
    }
  }

  /// Names the statement. A copy of it in another chain has the same id, so is not a second waiver.
  public String id() {
    return Sha256.of(statement.text()).substring(0, 20);
  }

  public Instant time() {
    return statement.time();
  }

  public String kind() {
    return statement.kind();
  }

  public String subject() {
    return statement.subject();
  }

  public Actor actor() {
    return statement.actor();
  }

  public <T> T body(Class<T> type) {
    try {
      return Json.read(statement.body(), type);
    } catch (JacksonException e) {
      throw new UserError(
          "Record "
              + seq
              + " of chain "
              + chain
              + " is not a "
              + kind()
              + " that this Surety can read",
          "Upgrade Surety, or look at it with `surety ledger show " + id() + "`.",
          e);
    }
  }

  /// The record as one line, as it is exported and exchanged.
  public String json() {
    return line(true);
  }

  @JsonValue
  public ObjectNode asJson() {
    return Json.mapper().createObjectNode().put("id", id()).setAll((ObjectNode) Json.tree(json()));
  }

  boolean isIntact() {
    return hash.equals(contentHash());
  }

  Tip tip() {
    return new Tip(chain, seq, hash);
  }

  private String contentHash() {
    return Sha256.of(line(false));
  }

  private String line(boolean sealed) {
    return Json.stream(json -> {
      json.writeStartObject();
      if (sealed) {
        json.writeStringProperty("hash", hash);
      }
      json.writeStringProperty("chain", chain);
      json.writeNumberProperty("seq", seq);
      json.writeStringProperty("prev", prev);
      json.writeStringProperty("signature", signature);
      statement.writeFields(json);
      json.writeEndObject();
    });
  }
}
