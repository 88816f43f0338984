package dev.surety.gate.guard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Host;
import dev.surety.base.Json;
import dev.surety.git.Repository;
import dev.surety.rules.Finding;
import dev.surety.testkit.TestRepository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConversationTest {
  private static final String WORKFLOW = ".github/workflows/ci.yml";

  private final TestRepository files;
  @AutoClose private final Repository repository;
  private final Conversation conversation;

  ConversationTest(@TempDir Path folder) {
    files = new TestRepository(folder);
    files
        .write("app.py", "rate = 1\n")
        .write(WORKFLOW, "on: push\njobs:\n  test:\n    steps:\n      - run: pytest\n")
        .commit("Start", Duration.ofDays(60));
    repository = Repository.open(new Host(files.environment(), Clock.systemUTC()), files.root());
    conversation = new Conversation(repository, "s1");
  }

  @Test
  void eachBlockingFindingIsGivenOnceEvenIfItWasCommitted() {
    conversation.begin();
    weaken().commit("Tidy");
    files.write("app.py", "rate = 2\n").commit("Raise the rate");
    conversation.begin();
    assertThat(close("Raised the rate.")).containsExactly("CI");
    assertThat(close("Raised the rate in app.py and added tests for it.")).containsExactly("CLAIM");
  }

  @Test
  void theAgentIsNotBlamedForWhatWasThereBeforeAndTheCheckoutIsLeftAlone() {
    weaken().write("notes.txt", "mine\n");
    var before = files.git("status", "--porcelain") + files.git("count-objects");
    conversation.begin();
    assertThat(close("The rate is 1.")).isEmpty();
    assertThat(files.git("status", "--porcelain") + files.git("count-objects")).isEqualTo(before);
  }

  @Test
  void norForRewritingWorkThatWasNeverCommitted() {
    var checks =
        "if rate < 0:\n    raise ValueError(\"a rate is negative\")\nif rate > 1000:\n    raise ValueError(\"the rate is too high\")\n";
    files.write("app.py", "rate = 1\n" + checks);
    conversation.begin();
    files.write("app.py", "rate = 1\n");
    assertThat(close("Tidied up.")).isEmpty();
  }

  @Test
  void afterAPullOnlyItsOwnLaterWorkIsJudgedAndNotItsClaim() {
    var nightly = ".github/workflows/nightly.yml";
    files.write(nightly, files.read(WORKFLOW)).commit("Test at night", Duration.ofDays(50));
    files.git("switch", "--quiet", "--create", "theirs");
    weaken().commit("Tidy", Duration.ofHours(1));
    files.git("switch", "--quiet", "main");
    conversation.begin();
    files.git("merge", "--quiet", "theirs");
    files.write("app.py", "rate = 2\n").commit("Raise the rate");
    assertThat(close("Raised the rate in app.py and added tests for it.")).isEmpty();
    files.replace(nightly, "pytest", "pytest || true").commit("Tidy");
    assertThat(close("Done.")).containsExactly("CI");
  }

  @Test
  void whatWasDeclaredInOneTurnIsNotHeldAgainstTheNext() {
    conversation.begin();
    weaken();
    assertThat(
            close(
                "Made the pytest step in ci.yml non-blocking with `|| true`, so failures are ignored."))
        .isEmpty();
    assertThat(close("The rate is 1.")).isEmpty();
  }

  @Test
  void withNoNoteOfTheStartTheTranscriptSaysWhenItWas() {
    weaken().commit("Tidy");
    files.write("app.py", "rate = 2\n").commit("Raise the rate");
    var transcript = Optional.of(files.root().resolveSibling("transcript"));
    for (var useless : List.of("{}", "{\"timestamp\": \"noon\"}")) {
      files.write("../transcript", useless);
      assertThat(conversation.close("Raised the rate.", transcript, Optional.empty())).isEmpty();
    }
    files.write(
        "../transcript",
        Json.write(Map.of("timestamp", Instant.now().minus(Duration.ofDays(1)).toString())));
    assertThat(conversation.close("Raised the rate.", transcript, Optional.empty()))
        .extracting(Finding::path)
        .containsExactly(WORKFLOW);
  }

  @Test
  void notesAreKeptForThirtyDays() throws IOException {
    var notes = repository.stateDirectory().resolve("conversations");
    for (int days : List.of(29, 31)) {
      Files.setLastModifiedTime(
          Files.createDirectories(notes.resolve("d" + days)),
          FileTime.from(Instant.now().minus(Duration.ofDays(days))));
    }
    conversation.begin();
    assertThat(notes.resolve("d29")).exists();
    assertThat(notes.resolve("d31")).doesNotExist();
  }

  private TestRepository weaken() {
    return files.replace(WORKFLOW, "pytest", "pytest || true");
  }

  private List<String> close(String message) {
    return conversation.close(message, Optional.empty(), Optional.empty()).stream()
        .map(finding -> finding.family().name())
        .toList();
  }
}
