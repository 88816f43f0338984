package dev.surety.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.base.Json;
import dev.surety.base.Secrets;
import dev.surety.base.UserError;
import dev.surety.base.WholeFile;
import dev.surety.git.Repository;
import dev.surety.store.Store;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/// Append-only, hash-chained records: this clone's chain, and those that came by [LedgerSync].
/// Lookups leave out every record of a broken chain, so a decision must first ask [#requireWhole]
/// or [#breaksInFull].
public final class Ledger {
  private static final int BODY_LIMIT = 4 << 20;

  private record Retirement(String problem, String keptIn) {}

  private final Repository repository;
  private final Store store;
  private final Chains chains;
  private final Anchors anchors;
  private final Audit audit;

  private final List<String> followed;

  public Ledger(Repository repository, Store store) {
    this.repository = repository;
    this.store = store;
    chains = new Chains(store);
    anchors = new Anchors(store.folder());
    audit = new Audit(chains, anchors);
    followed = List.of();
  }

  private Ledger(Ledger ledger, List<String> followed) {
    repository = ledger.repository;
    store = ledger.store;
    chains = ledger.chains;
    anchors = ledger.anchors;
    audit = ledger.audit;
    this.followed = followed;
  }

  /// A view whose new records are dated after their subject's records of these kinds too. Use it
  /// where the order of two kinds decides something.
  public Ledger following(String... kinds) {
    return new Ledger(this, List.of(kinds));
  }

  public Repository repository() {
    return repository;
  }

  /// `body` is written as a JSON object, with secrets taken out. Joins an open transaction.
  public LedgerRecord append(String kind, String subject, Actor actor, Object body) {
    return append(statement(kind, subject, actor, body), "");
  }

  /// Appends in a person's name, signed if they have a key.
  public LedgerRecord append(String kind, String subject, Person person, Object body) {
    var statement = statement(kind, subject, person.actor(), body);
    return append(statement, person.sign(repository.host(), statement.text()));
  }

  /// The honoured records of a kind about a subject, oldest first.
  public List<LedgerRecord> find(String kind, String subject) {
    return newest(Optional.of(kind), Optional.of(subject), Integer.MAX_VALUE).reversed();
  }

  public List<LedgerRecord> find(String kind) {
    return newest(Optional.of(kind), Optional.empty(), Integer.MAX_VALUE).reversed();
  }

  /// Up to `limit` honoured records, newest first.
  public List<LedgerRecord> newest(Optional<String> kind, Optional<String> subject, int limit) {
    return newest(kind, subject, 0, limit);
  }

  /// The same, after the `offset` newest.
  public List<LedgerRecord> newest(
      Optional<String> kind, Optional<String> subject, int offset, int limit) {
    var broken =
        Json.stream(json -> {
          json.writeStartArray();
          breaks().forEach(found -> json.writeString(found.chain()));
          json.writeEndArray();
        });
    var records = new ArrayList<LedgerRecord>();
    chains.select(
        "WHERE chain NOT IN (SELECT value FROM json_each(?1))"
            + " AND seq <= (SELECT length FROM ledger_chains c WHERE c.chain = ledger_records.chain)"
            + (kind.isPresent() ? " AND kind = ?2" : "")
            + (subject.isPresent() ? " AND subject = ?3" : "")
            + " ORDER BY time DESC, chain DESC, seq DESC LIMIT ?4 OFFSET ?5",
        records::add,
        broken,
        kind.orElse(""),
        subject.orElse(""),
        limit,
        offset);
    if (!records.stream().allMatch(LedgerRecord::isIntact)) {
      var damaged = verify().stream().map(Break::chain).toList();
      records.removeIf(record -> damaged.contains(record.chain()));
    }
    return records;
  }

  /// Hands over every record, honoured or not, chain by chain.
  public void forEach(Consumer<LedgerRecord> action) {
    chains.select("ORDER BY chain, seq", action);
  }

  public List<Tip> tips() {
    return chains.states().values().stream().map(Chains.State::tip).toList();
  }

  /// The broken chains. Cheap at any size: see [Audit].
  public List<Break> breaks() {
    return audit.quick();
  }

  /// The broken chains, for any decision: these also find damage to a large ledger that went around
  /// the database's triggers.
  public List<Break> breaksInFull() {
    return audit.once();
  }

  /// For a step that would go wrong if a broken chain hid a record.
  public void requireWhole() {
    var breaks = breaksInFull();
    if (!breaks.isEmpty()) {
      throw new Refusal(breaks.getFirst().message(), breaks.getFirst().remedy());
    }
  }

  /// The broken chains, from reading every record and the refs that the last sync left.
  public List<Break> verify() {
    return audit.thorough(ChainRefs.witnessed(repository));
  }

  /// Moves a broken chain out to a file, and records who did. This clone then starts a new chain.
  public LedgerRecord retire(String chain, Person person) {
    var broken =
        verify().stream()
            .filter(found -> found.chain().equals(chain) && !found.onRemote())
            .findFirst()
            .orElseThrow(() ->
                new UserError(
                    "No chain named " + chain + " is broken in this clone",
                    "Run `surety ledger verify` to see the broken chains and their remedies."));
    var file = store.folder().resolve("retired-" + UUID.randomUUID() + ".jsonl");
    var statement =
        statement(
            "retirement",
            chain,
            person.actor(),
            new Retirement(broken.message(), file.getFileName().toString()));
    var signature = person.sign(repository.host(), statement.text());
    var lines = new StringBuilder();
    chains.after(chain, Long.MIN_VALUE, record -> lines.append(record.json()).append('\n'));
    WholeFile.write(file, lines.toString());
    ChainRefs.forget(repository, chain);
    return store.transaction(() -> {
      chains.forget(chain);
      anchors.remove(chain);
      return append(statement, signature);
    });
  }

  Store store() {
    return store;
  }

  Chains chains() {
    return chains;
  }

  Audit audit() {
    return audit;
  }

  private Statement statement(String kind, String subject, Actor actor, Object body) {
    var json = Json.write(redacted(Json.mapper().valueToTree(body)));
    if (json.length() > BODY_LIMIT || !json.startsWith("{")) {
      throw new UserError(
          "A " + kind + " record must be an object of at most 4 MB",
          "Shorten the text that goes into it.");
    }
    // A record is later than those it was written in sight of, whatever the clocks say.
    var now = repository.host().clock().instant().truncatedTo(ChronoUnit.MICROS);
    var time =
        Stream.concat(Stream.of(kind), followed.stream())
            .flatMap(earlier -> chains.latestTime(earlier, subject).stream())
            .max(Comparator.naturalOrder())
            .map(latest -> latest.plusNanos(1_000))
            .filter(now::isBefore)
            .orElse(now);
    // A lone surrogate would not come back from the database as it went in.
    return new Statement(time, kind, subject, actor, new String(json.getBytes(UTF_8), UTF_8));
  }

  private LedgerRecord append(Statement statement, String signature) {
    return store.transaction(() -> {
      var chain = chains.at(home());
      for (var broken : breaks()) {
        if (broken.chain().equals(chain)) {
          throw new Refusal(
              "Nothing can be added to a broken ledger. " + broken.message(), broken.remedy());
        }
      }
      var record = LedgerRecord.after(chains.state(chain).tip(), statement, signature);
      chains.insert(record);
      chains.advance(record.tip());
      store.afterCommit(() -> anchors.set(record.tip()));
      return record;
    });
  }

  /// Differs in a copy of the repository's folder, which must not fork the original's chain.
  private String home() {
    try {
      return Files.getAttribute(store.folder(), "unix:ino") + " " + store.folder().toRealPath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static JsonNode redacted(JsonNode node) {
    if (node instanceof ObjectNode object) {
      object.properties().forEach(field -> field.setValue(redacted(field.getValue())));
    } else if (node instanceof ArrayNode array) {
      for (int i = 0; i < array.size(); i++) {
        array.set(i, redacted(array.get(i)));
      }
    }
    return node.isString() ? StringNode.valueOf(Secrets.redact(node.asString())) : node;
  }
}
