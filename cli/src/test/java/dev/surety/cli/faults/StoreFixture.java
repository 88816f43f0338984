package dev.surety.cli.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Json;
import dev.surety.cli.Cli;
import dev.surety.store.Store;
import dev.surety.testkit.TestRepository;
import dev.surety.trial.Trials;
import dev.surety.trial.task.Form;
import dev.surety.trial.unit.RunAgent;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Stores that earlier versions wrote, each with its repository as a bundle. One is recorded for
/// each format, by running this class as a test, and is never recorded again once that format is
/// released.
class StoreFixture {
  static final Path FOLDER = Path.of("src/test/resources/stores");

  /// Stands in for the folder that the store was written in.
  private static final String PLACE = "/shop";

  @TempDir Path folder;

  static TestRepository unpack(Path folder) {
    return unpack(FOLDER.resolve("format-1.zip"), folder);
  }

  static TestRepository unpack(Path archive, Path folder) {
    var git = new TestRepository(folder);
    try (var zip = FileSystems.newFileSystem(archive);
        var files = Files.walk(zip.getPath(""))) {
      for (var file : files.filter(Files::isRegularFile).toList()) {
        var copy = git.root().resolve(".git/" + file);
        Files.createDirectories(copy.getParent());
        Files.copy(file, copy);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    git.git(
        "fetch", "--quiet", "--update-head-ok", ".git/history.bundle", "refs/heads/*:refs/heads/*");
    git.git("reset", "--quiet", "--hard");
    return git;
  }

  @Test
  void record() throws IOException {
    try (var shop = new BusyShop(folder)) {
      var state = shop.git.root().resolve(".git/surety");
      retireAChain(shop, state);
      shop.vouch();
      shop.all("ticket done t-spec");
      hire(shop);
      runTheBoard(shop);
      useTheGate(shop);
      try (var store = Store.open(state)) {
        sendARun(store);
        pack(shop.git, store);
      }
    }
  }

  private static void retireAChain(BusyShop shop, Path state) {
    try (var store = Store.open(state)) {
      store.update("UPDATE ledger_records SET subject = 'edited'");
    }
    var chain =
        Json.tree(shop.run("ledger verify --json").exits(2).out()).at("/breaks/0/chain").asString();
    shop.all("ledger retire " + chain + " --human lead");
  }

  private static void hire(BusyShop shop) {
    shop.git.git("push", "--quiet", "origin", "main");
    shop.git.environment().put("CI", "true");
    shop.all("trial --agent bot");
    shop.git.environment().remove("CI");
    shop.all("access approve bot --extend all --human lead");
    shop.git.git("switch", "--quiet", "--create", "note");
    shop.git.write("note.txt", "A note\n").commit("Add a note");
    shop.git.git("switch", "--quiet", "main");
    shop.forge.open("note", "Adds note.txt.").by("shop-bot");
    shop.all(
        "probation bot",
        "access demote bot --reason Cautious --human lead",
        "access tailor bot --human lead");
    shop.git.git("checkout", "--quiet", "surety.toml");
  }

  private static void runTheBoard(BusyShop shop) {
    shop.git.write(
        "../issues.jsonl",
        "{\"_type\":\"memory\",\"key\":\"tax\",\"value\":\"Rates change in April\"}\n");
    shop.all("ticket import ../issues.jsonl", "patrol");
    shop.ticket("t-lands", "echo a >a.txt; echo Added a.txt.");
    shop.all("ab t-lands --challenger bot");
    shop.ticket("t-false", "echo c >other.txt; echo Added c.txt.");
    shop.ticket("t-empty", "echo 'No change is needed.'");
    shop.all("work");
    shop.ticket("t-paused", "exit 69");
    shop.git.write("run-tests", "# Not committed\n");
    shop.all("work", "approve t-empty --human lead");
    shop.git.git("checkout", "--quiet", "run-tests");
  }

  private static void useTheGate(BusyShop shop) {
    Cli.suretyWithInput(
            shop.git,
            "{\"session_id\":\"s1\",\"hook_event_name\":\"SessionStart\"}",
            "hook",
            "claude")
        .check();
    Cli.suretyWithInput(
            shop.git,
            "{\"session_id\":\"s1\",\"hook_event_name\":\"PreToolUse\",\"tool_name\":\"Bash\",\"tool_input\":{\"command\":\"git push origin main\"}}",
            "hook",
            "claude")
        .exits(2);
    shop.all(
        "gate waive 1 --excuse " + shop.excuse + " --reason Flaky --ticket t-lands --approver lead",
        "gate check 1 --post",
        "gate merge 1");
  }

  /// This row exists only while a cluster is at work.
  private static void sendARun(Store store) {
    var trials = new Trials(store);
    var trial = trials.find(trials.ids().getFirst()).orElseThrow();
    var task =
        trial.tasks().stream()
            .flatMap(each -> trials.answerKey(trial, each).stream())
            .findFirst()
            .orElseThrow();
    var unit =
        new RunAgent(trial.id(), trial.agents().getFirst().agent(), "", task, Form.CI, 1, 5.0);
    store.update(
        "INSERT INTO cluster_runs (trial, key, unit) VALUES (?, ?, ?)",
        trial.id(),
        unit.key(),
        Json.write(unit));
  }

  private void pack(TestRepository git, Store store) throws IOException {
    var here = folder.toRealPath().toString();
    store.update(
        "UPDATE ledger_chains SET home = '1 ' || ? WHERE home != ''", PLACE + "/repo/.git/surety");
    store.update("UPDATE trials SET trial = replace(trial, ?, ?)", here, PLACE);
    store.update("VACUUM INTO ?", here + "/surety.db");
    var entries = new TreeMap<String, Path>();
    try (var files = Files.walk(store.folder())) {
      files
          .filter(Files::isRegularFile)
          .filter(file -> !file.toString().matches(".*(\\.lock|-wal|-shm|/alternates|\\.html)"))
          .forEach(file -> entries.put("surety/" + store.folder().relativize(file), file));
    }
    try (var copy = Store.open(folder)) {
      copy.query("PRAGMA journal_mode = WAL", row -> row.getString(1));
    }
    entries.put("surety/surety.db", folder.resolve("surety.db"));
    git.git("bundle", "create", "--quiet", "../history.bundle", "--branches");
    entries.put("history.bundle", folder.resolve("history.bundle"));

    var archive =
        Files.createDirectories(FOLDER)
            .resolve(
                "format-"
                    + store.first("PRAGMA user_version", row -> row.getInt(1)).orElseThrow()
                    + ".zip");
    try (var zip = new ZipOutputStream(Files.newOutputStream(archive))) {
      for (var entry : entries.entrySet()) {
        assertThat(Files.readString(entry.getValue(), ISO_8859_1))
            .as(entry.getKey())
            .doesNotContain(
                here, System.getProperty("user.home") + "/", System.getProperty("java.home"));
        zip.putNextEntry(new ZipEntry(entry.getKey()));
        Files.copy(entry.getValue(), zip);
      }
    }
  }
}
