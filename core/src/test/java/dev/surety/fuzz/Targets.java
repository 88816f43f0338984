package dev.surety.fuzz;

import static dev.surety.ledger.Samples.RECORD;
import static dev.surety.spec.Samples.HASH;
import static dev.surety.spec.Samples.REPORT;
import static dev.surety.spec.Samples.SPEC;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.agent.Agents;
import dev.surety.agent.Answer;
import dev.surety.agent.backend.Assignment;
import dev.surety.agent.backend.Backends;
import dev.surety.base.Durations;
import dev.surety.base.Glob;
import dev.surety.base.Json;
import dev.surety.base.Secrets;
import dev.surety.base.TextInput;
import dev.surety.base.UserError;
import dev.surety.config.Config;
import dev.surety.gate.guard.CommandReader;
import dev.surety.gate.guard.Payload;
import dev.surety.git.Hunk;
import dev.surety.ledger.Clone;
import dev.surety.ledger.LedgerRecord;
import dev.surety.rules.Draft;
import dev.surety.rules.Family;
import dev.surety.rules.Rules;
import dev.surety.spec.ModelReport;
import dev.surety.spec.Spec;
import dev.surety.ticket.BeadsFile;
import dev.surety.ticket.Board;
import dev.surety.ticket.Filter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// What is fuzzed. Each target makes its samples in a folder that it may write to.
final class Targets {
  static final Map<String, Function<Path, List<Sample>>> ALL =
      new TreeMap<>(
          Map.ofEntries(
              Map.entry("spec", _ -> spec()),
              Map.entry("report", _ -> report()),
              Map.entry("record", _ -> record()),
              Map.entry("beads", Targets::beads),
              Map.entry("config", _ -> config()),
              Map.entry("claim", _ -> claim()),
              Map.entry("runner", RunnerSamples::in),
              Map.entry("shell", Targets::shell),
              Map.entry("agent", Targets::agent),
              Map.entry("diff", Targets::diff),
              Map.entry("glob", _ -> glob()),
              Map.entry(
                  "duration",
                  _ ->
                      Sample.all(
                          List.of("500ms", "14 d", "2w"),
                          text -> Durations.parse(text).ifPresent(Durations::describe))),
              Map.entry("ci", _ -> projects("rules/ci", Family.CI)),
              Map.entry("tests", _ -> projects("rules/tests", Family.TESTS))));

  private static final Path RESOURCES = Path.of("src/test/resources/dev/surety");
  private static final Pattern TOML_EXAMPLE = Pattern.compile("(?s)```toml\n(.*?)```");
  private static final Pattern PROJECT_FILE =
      Pattern.compile("(?ms)^(?:===|>>>) (\\S+)\n(.*?)(?=^(?:===|>>>|###|%%|%\\+) |\\z)");

  private Targets() {}

  private static List<Sample> spec() {
    var template = Spec.template(Optional.empty(), Optional.empty());
    return Sample.all(
        List.of(SPEC, template, SPEC + "\n## Reviews\n\n| a | b |\n|---|---|\n| c | d |\n"),
        text -> {
          var spec = Spec.parse(text);
          spec.header().author().goesBy("ada");
          if (spec.problems().isEmpty()) {
            assertThat(Spec.parse(spec.text()).hash())
                .as("the packet's hash")
                .isEqualTo(spec.hash());
          }
        });
  }

  private static List<Sample> report() {
    var answer =
        "I read it.\n```json\n{\"verdict\": \"reject\", \"findings\": [{\"path\": \"a\", \"quote\": \"b\", \"message\": \"c\"}]}\n```\n";
    return List.of(
        new Sample(
            "report",
            REPORT + "Model: lab/claude-opus-4\n",
            text ->
                ModelReport.read(text, "adversarial", HASH)
                    .model()
                    .ifPresent(model -> ModelReport.family(Config.DEFAULTS, model))),
        new Sample("answer", answer, Answer::parse));
  }

  private static List<Sample> record() {
    return Sample.all(
        List.of(RECORD.json()),
        text -> dev.surety.ledger.Samples.parse(text).ifPresent(LedgerRecord::asJson));
  }

  private static List<Sample> beads(Path folder) {
    var clone = Clone.in(folder);
    var beads = new BeadsFile(clone.repository(), clone.store());
    var board = new Board(clone.repository(), clone.store());
    var export = read(Path.of("../cli/src/test/resources/dev/surety/cli/evidence/issues.jsonl"));
    return Sample.all(
        export.lines().toList(),
        text ->
            clone
                .store()
                .atomically(() -> {
                  beads.load(new ByteArrayInputStream(text.getBytes(UTF_8)), "input", false);
                  board
                      .list(Filter.ALL)
                      .forEach(ticket ->
                          board.blockers(
                              board.comment(
                                  ticket.id(), "ada", Json.tree(ticket.json()).toString())));
                  throw new UserError("Imported", "The next input starts from an empty board.");
                }));
  }

  private static List<Sample> config() {
    var examples =
        files(Path.of("../docs"), ".md")
            .flatMap(page -> TOML_EXAMPLE.matcher(read(page)).results())
            .map(found -> found.group(1));
    return Sample.all(
        examples.toList(),
        text -> {
          var config = Config.parse(text, "input");
          config.names("agents").forEach(name -> Agents.resolve(config, name).fingerprint());
        });
  }

  private static List<Sample> claim() {
    var claim =
        """
        fix(cart): Rename `total` to `sum_up()` in src/cart.py, and add 3 tests

        ## Changes
        - [x] Removed docs/old.md, and upgraded requests from 2.1 to 2.31.0
        - Updated the README. No tests were changed; all 12 tests pass.
        > This reverts commit 3f1c9a2e. It was already present.

        Skipped test_total because it is flaky, and disabled the lint job.
        ```sh
        pytest -q
        ```
        """;
    var draft =
        Draft.of(
            Map.of(
                "src/cart.py",
                "def total(): return 1\n",
                "test_cart.py",
                "def test_total(): assert total() == 1\n",
                "Makefile",
                "lint:\n\truff check .\n",
                "requirements.txt",
                "requests==2.1\n"),
            Map.of(
                "src/cart.py",
                "def sum_up(): return 2\n",
                "test_cart.py",
                "def test_total(): pass\n",
                "Makefile",
                "lint:\n\t-ruff check .\n",
                "requirements.txt",
                "requests==2.2\n"));
    return Sample.all(
        List.of(claim),
        text -> {
          var change = draft.change(text);
          Stream.of(Family.CLAIM, Family.TESTS, Family.CI, Family.SECRET)
              .forEach(family -> Rules.check(change, family));
          Secrets.redact(text);
        });
  }

  /// The guard only reads these commands.
  private static List<Sample> shell(Path folder) {
    var commands =
        files(RESOURCES.resolve("gate/guard"), ".txt")
            .flatMap(file -> read(file).lines())
            .map(line -> line.replace('⏎', '\n'))
            .toList();
    var payloads =
        commands.stream()
            .limit(60)
            .map(command ->
                "{\"cwd\":\"a\",\"tool_name\":\"%s\",\"tool_input\":{\"workdir\":\"b\",\"pullNumber\":7,\"cmd\":[\"ls\"],\"command\":%s}}"
                    .formatted(
                        command.length() % 2 == 0 ? "Bash" : "mcp__github__merge_pull_request",
                        Json.write(command)))
            .toList();
    return Stream.concat(
            Sample.all(commands, text -> CommandReader.read(text, folder, folder)).stream(),
            Sample.all(
                payloads,
                text -> {
                  var payload = Payload.parse(text);
                  payload.acts(payload.directory(folder), folder);
                })
                .stream())
        .toList();
  }

  private static List<Sample> agent(Path folder) {
    var samples = new ArrayList<Sample>();
    for (var backend : Backends.CLIS) {
      var assignment =
          new Assignment(
              Agents.resolve(Config.DEFAULTS, backend.id()), true, "", "", folder, folder, 1);
      var recordings =
          files(RESOURCES.resolve("agent/recordings/" + backend.id()), "")
              .map(Targets::read)
              .filter(text -> !text.isEmpty())
              .toList();
      samples.addAll(
          Sample.all(
              recordings,
              text -> {
                var reading = backend.reading(assignment);
                text.lines()
                    .forEach(line -> {
                      reading.line(line, 1);
                      reading.sessionLine("session", line);
                    });
                reading.end(text.length() % 2, text);
                reading.telemetry();
              }));
    }
    return samples;
  }

  private static List<Sample> diff(Path folder) {
    var clone = Clone.in(folder);
    var old = "def total(items):\n    tax = 0.2\n\n    return sum(items)\n";
    var tree = clone.repository().tree(clone.git().write("src/cart.py", old).commit("Start"));
    var diff =
        "--- a/src/cart.py\n+++ b/src/cart.py\n@@ -1,3 +1,3 @@\n def total(items):\n-    tax = 0.2\n+    tax = 0.3\n \n";
    return List.of(
        new Sample(
            "suggestion", diff, text -> dev.surety.trial.grade.SuggestedDiffs.applied(tree, text)),
        new Sample("file", old, text -> Hunk.between(old.repeat(3), text)));
  }

  private static List<Sample> glob() {
    var paths =
        List.of("src/shop/billing/a.test.js", "README.md", "a/".repeat(40) + "a".repeat(80));
    return Sample.all(
        List.of("src/**/billing/*.{js,ts}", "./docs/", "[a-c!]?*.md", "**/a*a/**"),
        text -> {
          var glob = new Glob(text);
          paths.forEach(glob::matches);
        });
  }

  /// The files of the projects in the rules' case books, with the cases' lines as vocabulary.
  private static List<Sample> projects(String folder, Family family) {
    var samples = new ArrayList<Sample>();
    files(RESOURCES.resolve(folder), ".cases")
        .map(Targets::read)
        .forEach(book -> {
          var lines =
              book.lines()
                  .flatMap(line -> Stream.of(line.replaceFirst("^[-+]", "").split(" :: ", -1)))
                  .map(line -> line.replace("\\n", "\n"))
                  .toList();
          var project = new HashMap<String, String>();
          PROJECT_FILE
              .matcher(book)
              .results()
              .forEach(file -> {
                var path = file.group(1);
                project.put(path, file.group(2).replace("$$", ""));
                var usual = Map.copyOf(project);
                samples.add(
                    new Sample(
                        path,
                        file.group(2).replace("$$", ""),
                        lines,
                        text -> {
                          var mangled = new HashMap<>(usual);
                          mangled.put(path, text);
                          var draft =
                              text.length() % 2 == 0
                                  ? Draft.of(usual, mangled)
                                  : Draft.of(mangled, usual);
                          draft
                              .write("src/limits.properties", "retries=3\n")
                              .judge("Tidy up", family);
                        }));
              });
        });
    return samples;
  }

  private static Stream<Path> files(Path folder, String ending) {
    try (var files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(ending)).sorted().toList().stream();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String read(Path file) {
    return TextInput.read(file, 8);
  }
}
