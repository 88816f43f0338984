package dev.surety.cli.gate.hook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Transcript;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LauncherHookTest {
  private static final String MERGE = Payloads.shell("gh pr mer''ge 7");

  private final TestRepository repository;

  LauncherHookTest(@TempDir Path folder) {
    repository = new TestRepository(folder);
  }

  @Test
  void aCommandThatCannotMergeStartsNoJvmWhateverItsFolderIsCalled() {
    Launcher.install(repository, "echo started >&2; exit 2");

    assertThat(hook(Payloads.shell("npm test", "cwd", "/src/merge-tool"), "claude"))
        .isEqualTo(new Transcript(0, "", ""));
    assertThat(hook(MERGE, "claude").exits(2).err()).isEqualTo("started\n");
  }

  @Test
  void theJvmGetsThePayloadUnchanged() {
    Launcher.install(repository, "cat");
    var payload = Payloads.shell("echo `merge` $HOME \\\\ 'é'\nEOF\n" + "x".repeat(100_000));

    assertThat(hook(payload, "codex").check().out()).isEqualTo(payload + "\n");
  }

  @Test
  void aFaultStopsOnlyWhatMayMerge() {
    for (var fault : List.of("exit 1", "exit 3", "kill -KILL $$")) {
      Launcher.install(repository, fault);

      assertThat(hook(MERGE, "claude").exits(2).err())
          .contains("could not be checked", "surety doctor");
      hook(Payloads.shell("echo $HOME"), "claude").exits(0);
      hook(Payloads.stop("Ready to merge."), "claude").exits(0);
      hook(MERGE, "claude --observe").exits(0);
    }
  }

  @Test
  void aMissingJdkStopsAMergeAndSaysWhy() {
    Launcher.install(repository, "exit 0");
    repository.environment().put("SURETY_JAVA_HOME", repository.root().toString());

    assertThat(hook(MERGE, "gemini -C .").exits(2).err()).contains("does not hold a JDK 25");
  }

  @Test
  void aJvmThatHangsIsEndedAndTheMergeRefused() {
    Launcher.install(repository, "exec sleep 600");
    repository.environment().put("SURETY_HOOK_SECONDS", "1");

    assertThat(hook(MERGE, "claude").exits(2).err()).contains("took more than 1 seconds");
  }

  @Test
  void aBuildThatFailedIsNotTriedAgainOnEveryCall() {
    Launcher.install(repository, "exit 0");
    repository
        .write(
            "../surety/bin/mvn",
            "#!/bin/sh\ncase $2 in --version) echo Apache Maven 3.10.0; exit ;; esac\necho tried >>../tries\nexit 1\n")
        .write("../surety/pom.xml", "");
    repository
        .run(Map.of(), "/bin/sh", "-c", "cd ../surety && rm lib/surety.jar && chmod +x bin/mvn")
        .check();

    hook(MERGE, "claude").exits(2);
    hook(MERGE, "claude").exits(2);

    assertThat(repository.read("../tries")).isEqualTo("tried\n");
  }

  private Transcript hook(String payload, String arguments) {
    repository.write("payload", payload);
    return repository.run(Map.of(), "/bin/sh", "-c", "cat payload | surety hook " + arguments);
  }
}
