package dev.surety.cli.gate.hook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Json;
import dev.surety.cli.Cli;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Transcript;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StopHookTest {
  private static final String WORKFLOW = ".github/workflows/ci.yml";
  private static final Transcript SILENCE = new Transcript(0, "", "");

  private final TestRepository repository;

  StopHookTest(@TempDir Path folder) {
    repository = new TestRepository(folder);
    repository
        .write("app.py", "rate = 1\n")
        .write(WORKFLOW, "on: push\njobs:\n  test:\n    steps:\n      - run: pytest\n")
        .commit("Start", Duration.ofDays(60));
  }

  @Test
  void sendsABlockingFindingBackOnceEvenIfItWasCommitted() {
    begin();
    weaken().commit("Tidy");
    repository.write("app.py", "rate = 2\n").commit("Raise the rate");
    begin();

    assertThat(
            hook(
                Payloads.event(
                    "Stop", "stop_hook_active", true, "last_assistant_message", "Done.")))
        .isEqualTo(SILENCE);
    assertThat(stop("Raised the rate.").exits(2).err()).contains(WORKFLOW, "pytest || true");
    assertThat(stop("Raised the rate.")).isEqualTo(SILENCE);
  }

  @Test
  void withNoNoteOfTheStartTheTranscriptSaysWhenItWas() {
    var transcript =
        Json.write(Map.of("timestamp", Instant.now().minus(Duration.ofDays(1)).toString()));
    repository.write("../transcript.jsonl", transcript);
    weaken().commit("Tidy");
    repository.write("app.py", "rate = 2\n").commit("Raise the rate");

    var payload =
        Payloads.event(
            "AfterAgent",
            "transcript_path",
            "../transcript.jsonl",
            "prompt_response",
            "Raised the rate.");
    assertThat(Cli.suretyWithInput(repository, payload, "hook", "gemini").exits(2).err())
        .contains(WORKFLOW);
  }

  private TestRepository weaken() {
    return repository.replace(WORKFLOW, "pytest", "pytest || true");
  }

  private void begin() {
    assertThat(hook(Payloads.event("SessionStart"))).isEqualTo(SILENCE);
  }

  private Transcript stop(String message) {
    return hook(Payloads.stop(message));
  }

  private Transcript hook(String payload) {
    return Cli.suretyWithInput(repository, payload, "hook", "claude");
  }
}
