package dev.surety.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.surety.ab.Contests;
import dev.surety.agent.Runs;
import dev.surety.base.Json;
import dev.surety.canary.CanaryHistory;
import dev.surety.cli.Cli;
import dev.surety.store.Store;
import dev.surety.testkit.TestRepository;
import dev.surety.trial.Trials;
import dev.surety.trial.unit.RunAgent;
import dev.surety.work.Attempts;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeModel;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/// Every store that an earlier version wrote opens whole.
class OldStoreTest {
  private static final String TABLES =
      "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'";

  @TempDir Path folder;

  static List<Path> archives() throws IOException {
    try (var files = Files.list(StoreFixture.FOLDER)) {
      return files.sorted().toList();
    }
  }

  @Test
  void theNewestHasRowsInEveryTableAndARecordOfEveryKind() throws IOException {
    var git = StoreFixture.unpack(archives().getLast(), folder);

    try (var old = Store.open(git.root().resolve(".git/surety"));
        var fresh = Store.open(folder.resolve("fresh"))) {
      var schema =
          "SELECT m.name || '.' || c.name FROM (" + TABLES + ") m, pragma_table_info(m.name) c";
      assertThat(texts(old, schema)).containsExactlyInAnyOrderElementsOf(texts(fresh, schema));
      assertThat(texts(fresh, TABLES))
          .allSatisfy(
              table -> assertThat(texts(old, "SELECT 1 FROM " + table)).as(table).isNotEmpty());
      var kinds = texts(old, "SELECT kind FROM ledger_records");
      var writers = textsOfMethodsThatAppend();
      assertThat(writers.size()).isGreaterThan(15);
      writers.values().removeIf(texts -> !Collections.disjoint(texts, kinds));
      assertThat(writers.keySet()).as("methods that append a kind which the store lacks").isEmpty();
    }
  }

  @ParameterizedTest
  @MethodSource("archives")
  void everyStoredValueComesBack(Path archive) {
    var git = StoreFixture.unpack(archive, folder);

    try (var store = Store.open(git.root().resolve(".git/surety"))) {
      var trials = new Trials(store);
      var contests = new Contests(store);
      assertRead(
          store,
          "json FROM runs ORDER BY started_ms, rowid",
          new Runs(store).list(Runs.Filter.ALL));
      assertRead(store, "json FROM attempts ORDER BY rowid DESC", new Attempts(store).newest(1000));
      assertRead(store, "json FROM canaries ORDER BY id", new CanaryHistory(store).all());
      assertRead(store, "json FROM contests ORDER BY rowid", contests.all());
      assertRead(
          store,
          "memo FROM contests ORDER BY rowid",
          contests.all().stream()
              .map(contest -> contests.memo(contest.id()).orElseThrow())
              .toList());
      assertRead(
          store,
          "json FROM contest_reviews ORDER BY ticket",
          texts(store, "SELECT ticket FROM contest_reviews ORDER BY ticket").stream()
              .map(contests::review)
              .toList());
      assertRead(
          store,
          "trial FROM trials ORDER BY rowid DESC",
          trials.ids().stream().map(id -> trials.find(id).orElseThrow()).toList());
      assertRead(
          store,
          "unit FROM cluster_runs",
          store.query(
              "SELECT unit FROM cluster_runs", row -> Json.read(row.getString(1), RunAgent.class)));
      assertThat(trials.latestOf("bot").orElseThrow().agents().getFirst().runs())
          .isNotEmpty()
          .allSatisfy(run -> assertThat(trials.evidence(run)).isPresent());
      assertThat(new Runs(store).list(Runs.Filter.ALL))
          .allSatisfy(run -> assertThat(new Runs(store).transcript(run.id())).exists());
      assertThat(out(git, "ticket export").lines())
          .containsExactlyInAnyOrderElementsOf(
              texts(store, "SELECT json FROM tickets UNION ALL SELECT json FROM ticket_extras"));
      assertThat(out(git, "ledger export"))
          .contains(texts(store, "SELECT body FROM ledger_records"));
    }
  }

  @ParameterizedTest
  @MethodSource("archives")
  void whatItRecordedStillHoldsAndItCanBeAddedTo(Path archive) {
    var git = StoreFixture.unpack(archive, folder);

    out(git, "ledger verify");
    out(git, "spec status tax.md");
    assertThat(out(git, "ticket done t-spec --check")).contains("AC-1", "NEG-1");
    assertThat(out(git, "ticket list --label unlanded")).contains("c.txt");
    assertThat(out(git, "gate report")).contains("Flaky", "used", "claude");
    assertThat(out(git, "access show --json")).contains("\"bot\"", "PROBATION", "lead");
    assertThat(Json.tree(out(git, "report ../site --json")).path("problems")).isEmpty();

    out(git, "ticket close t-paused");
    assertThat(Json.tree(out(git, "work --json")).path("landed").findValuesAsString("ticket"))
        .as("what was approved then")
        .containsExactly("t-empty");
    out(git, "ledger verify");
  }

  /// What is read may have more fields than what was stored, but none may be lost or changed.
  private static void assertRead(Store store, String rows, List<?> read) {
    var stored = texts(store, "SELECT " + rows).stream().collect(Collectors.joining(",", "[", "]"));
    assertThat(read).as(rows).isNotEmpty();
    assertWithin(
        Json.tree(stored),
        Json.tree(read.stream().map(Json::write).collect(Collectors.joining(",", "[", "]"))),
        rows);
  }

  private static void assertWithin(JsonNode stored, JsonNode read, String place) {
    if (stored.isObject()) {
      stored.forEachEntry(
          (name, value) -> assertWithin(value, read.path(name), place + "/" + name));
    } else if (stored.isArray()) {
      assertThat(read.size()).as(place).isEqualTo(stored.size());
      IntStream.range(0, stored.size())
          .forEach(i -> assertWithin(stored.get(i), read.path(i), place + "/" + i));
    } else {
      assertThat(read.toString()).as(place).isEqualTo(stored.toString());
    }
  }

  /// A kind is a constant, so it is among the texts of the method that appends such a record.
  private static Map<String, List<String>> textsOfMethodsThatAppend() throws IOException {
    var found = new TreeMap<String, List<String>>();
    for (var type :
        new ClassFileImporter()
            .withImportOption(
                place -> !place.matches(Pattern.compile(".*/(test|test-classes|testkit)/.*")))
            .importPackages("dev.surety")) {
      try (var bytes = type.getSource().orElseThrow().getUri().toURL().openStream()) {
        for (var method : ClassFile.of().parse(bytes.readAllBytes()).methods()) {
          var code = method.code().map(CodeModel::elementList).orElse(List.of());
          if (!method.methodName().equalsString("append")
              && code.stream()
                  .anyMatch(step ->
                      step instanceof InvokeInstruction call
                          && (call.name().stringValue() + call.type().stringValue())
                              .matches(
                                  "(append|statement)\\(Ljava/lang/String;.*/(LedgerRecord|Statement);"))) {
            found.put(
                type.getName() + "." + method.methodName() + method.methodType(),
                code.stream()
                    .flatMap(step ->
                        step instanceof ConstantInstruction constant
                            ? Stream.of(constant.constantValue().toString())
                            : Stream.empty())
                    .toList());
          }
        }
      }
    }
    return found;
  }

  private static List<String> texts(Store store, String sql) {
    return store.query(sql, row -> row.getString(1));
  }

  private static String out(TestRepository git, String line) {
    return Cli.surety(git, line.split(" ", -1)).check().out();
  }
}
