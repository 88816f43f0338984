package dev.surety.cli.evidence;

import static dev.surety.cli.Cli.surety;
import static dev.surety.cli.Cli.suretyWithInput;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Json;
import dev.surety.base.Resources;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Transcript;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BeadsImportTest {
  private static final String EXPORT = Resources.text(BeadsImportTest.class, "issues.jsonl");

  @TempDir Path folder;
  private TestRepository repository;

  @BeforeEach
  void start() {
    repository = new TestRepository(folder);
  }

  @Test
  void anExportFromBeadsComesBackByteForByteAndTheSameTicketsAreReady() {
    load("\uFEFF" + EXPORT.replace("\n", "\r\n\r\n")).check();

    assertThat(export()).isEqualTo(EXPORT);
    assertThat(
            Json.tree(surety(repository, "ticket", "ready", "--json").out())
                .findValuesAsString("title"))
        .isEqualTo(
            Json.tree(Resources.text(BeadsImportTest.class, "ready.json"))
                .findValuesAsString("title"))
        .hasSize(5);
    assertThat(load(EXPORT).out()).contains("left 12 unchanged");
    surety(repository, "ticket", "export", "-o", "copy.jsonl").check();
    assertThat(repository.read("copy.jsonl")).isEqualTo(EXPORT);
  }

  @Test
  void whatSuretyDoesNotKnowSurvivesAnEdit() {
    var lines =
        """
        {"id":"x-1","title":"T","mood":{"big":12345678901234567890.10,"none":null},"created_at":"2030-01-01T01:00:00.123456789+02:00","comments":[{"id":7,"text":"old","pin":true}]}
        {"id":"x-2","status":"tombstone"}
        {"_type":"memory","key":"k","value":"v"}
        """;
    load(lines).check();
    assertThat(export()).isEqualTo(lines);
    assertThat(surety(repository, "ticket", "list", "--all", "--json").out())
        .contains("\"priority\":2")
        .doesNotContain("x-2");

    surety(repository, "ticket", "comment", "x-1", "new").check();
    assertThat(export())
        .contains(
            "12345678901234567890.10,\"none\":null",
            "{\"id\":7,\"text\":\"old\",\"pin\":true}",
            "+02:00");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          {"id":"x-2","title":                                   | not valid JSON
          <<<<<<< HEAD                                           | not valid JSON
          {"id":"x-2"}                                           | needs a title
          {"title":"T"}                                          | needs an id
          {"id":"x-2","title":"T","priority":"high"}             | priority must be
          {"id":"x-2","title":"T","labels":"a"}                  | labels must be a list
          {"id":"x-2","title":"T","created_at":"yesterday"}      | created_at must be a time
          {"id":"x-2","title":"T","dependencies":[{}]}           | depends_on_id
          {"id":"x-1","title":"Again"}                           | also on line 1
          {"id":"x-2","title":"T","dependencies":[{"depends_on_id":"x-1"}]} | cycle: x-1 -> x-2 -> x-1
          """)
  void aBadLineIsNamedAndNothingIsImported(String line, String problem) {
    var result =
        load(
            "{\"id\":\"x-1\",\"title\":\"T\",\"dependencies\":[{\"depends_on_id\":\"x-2\"}]}\n"
                + line);
    assertThat(result.exit()).isNotZero();
    assertThat(result.err()).contains("line 2: ", problem);
    assertThat(export()).isEmpty();
  }

  @Test
  void anOlderCopyDoesNotUndoAChangeUnlessAsked() {
    var old = "{\"id\":\"x-1\",\"title\":\"Old\",\"updated_at\":\"2020-01-01T00:00:00Z\"}\n";
    load(old).check();
    surety(repository, "ticket", "update", "x-1", "--title", "New").check();

    assertThat(load(old).check().out()).contains("Newer on the board", "x-1");
    assertThat(export()).contains("New");
    suretyWithInput(repository, old, "ticket", "import", "-", "--overwrite").check();
    assertThat(export()).isEqualTo(old);
  }

  @Test
  void readinessFollowsBeadsInTheCorners() {
    load("""
    {"id":"p","title":"deferred","defer_until":"2999-01-01 00:00:00Z"}
    {"id":"p.1","title":"child of deferred","dependencies":[{"depends_on_id":"p","type":"parent_child"}]}
    {"id":"p.2","title":"closed","status":"closed","dependencies":[{"depends_on_id":"p","type":"parent-child"}]}
    {"id":"all","title":"waits for all","dependencies":[{"depends_on_id":"p","type":"waits-for"}]}
    {"id":"any","title":"waits for any","dependencies":[{"depends_on_id":"p","type":"waits-for","metadata":"{\\"gate\\":\\"any-children\\"}"}]}
    {"id":"far","title":"missing blocker","dependencies":[{"depends_on_id":"elsewhere","type":"blocks"}]}
    {"id":"pin","title":"pinned","pinned":true}
    {"id":"msg","title":"message","issue_type":"message"}
    """)
        .check();
    assertThat(
            Json.tree(surety(repository, "ticket", "ready", "--json").out())
                .findValuesAsString("id"))
        .containsExactly("any", "far");
  }

  private Transcript load(String lines) {
    return suretyWithInput(repository, lines, "ticket", "import", "-");
  }

  private String export() {
    return surety(repository, "ticket", "export").check().out();
  }
}
