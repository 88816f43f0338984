package dev.surety.cli.test;

import static dev.surety.cli.Cli.surety;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Json;
import dev.surety.sandbox.Sandbox;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TestCommandsTest {
  @TempDir Path folder;
  private TestRepository repository;

  @BeforeEach
  void create() {
    repository = new TestRepository(folder);
    repository
        .write("tests/test_cart.py", "def test_total(): assert 1 + 1 == 2\n")
        .commit("Add a test");
  }

  @Test
  void testsTheWorkingTreeOrACommitAndLeavesTheCheckoutAlone() {
    requirePytest();
    repository.write("tests/test_new.py", "def test_new(): assert 1 == 2\n");

    assertThat(surety(repository, "test").exits(2).out())
        .contains(
            "failed  tests/test_new.py::test_new",
            "assert 1 == 2",
            "1 passed, 1 failed, 0 skipped");
    assertThat(surety(repository, "test", "HEAD").check().out())
        .startsWith("1 passed, 0 failed")
        .doesNotContain("cached");
    assertThat(surety(repository, "test", "HEAD").check().out()).contains("cached");
    assertThat(surety(repository, "-C", "tests", "test", "test_cart.py").check().out())
        .startsWith("1 passed, 0 failed");
    assertThat(surety(repository, "test", "HEAD", "tests/test_new.py").exits(1).err())
        .contains("is not a test file");
    assertThat(repository.git("status", "--porcelain", "--ignored"))
        .isEqualTo("?? tests/test_new.py");
  }

  @Test
  void repeatingNamesATestThatDependsOnTheHashSeed() {
    requirePytest();
    repository.write(
        "tests/test_seed.py",
        "import os\ndef test_seed(): assert os.environ['PYTHONHASHSEED'] == '1'\n");

    var report = Json.tree(surety(repository, "test", "--repeat", "2", "--json").exits(2).out());

    assertThat(report.path("unstable").toString()).isEqualTo("[\"tests/test_seed.py::test_seed\"]");
  }

  @Test
  void aRefusedSandboxIsExplainedAndOnlyAnExplicitFlagRunsWithoutIt() throws IOException {
    var refusing = onlyOnPath("git", "bash").resolve("bwrap");
    Files.writeString(
        refusing, "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2; exit 1");
    assertThat(refusing.toFile().setExecutable(true)).isTrue();

    repository.write("surety.toml", "[test]\ncommand = 'true'");

    assertThat(surety(repository, "doctor").check().out())
        .containsPattern("broken +sandbox .*uid map");
    assertThat(surety(repository, "test").exits(1).err())
        .contains("There is no sandbox", "--unsandboxed");
    assertThat(surety(repository, "test", "--unsandboxed").check().out())
        .contains(Sandbox.UNSANDBOXED_NOTICE);
  }

  @Test
  void doctorShowsWhatWasDetectedAndWhatIsMissing() throws IOException {
    onlyOnPath("git", "bwrap");

    assertThat(surety(repository, "doctor").check().out())
        .containsPattern("ok +sandbox +bubblewrap was launched")
        .contains("pytest, 1 test file, but no python3");
    repository.write("surety.toml", "[test]\ncomand = 'true'");
    assertThat(surety(repository, "doctor", "--json").check().out())
        .contains("Did you mean test.command?", "bubblewrap");
  }

  @Test
  void cleanShowsAndFreesTheCache() {
    repository.write(
        "surety.toml", "[test]\ncommand = 'true'\nsetup = 'head -c 2000000 /dev/zero >packages'");
    surety(repository, "test", "--unsandboxed").check();

    assertThat(surety(repository, "clean", "--dry-run").check().out())
        .containsPattern("set-ups +1 +2.0 MB")
        .containsPattern("test results +1 ");
    assertThat(surety(repository, "clean").check().out()).contains("Freed 2.0 MB");
    assertThat(surety(repository, "clean", "-n").check().out())
        .containsPattern("set-ups +0 ")
        .containsPattern("test results +0 ");
    assertThat(surety(repository, "test", "--unsandboxed").check().out()).doesNotContain("cached");
  }

  /// Keeps the machine's own agents away from `doctor`, which would start them.
  private Path onlyOnPath(String... programs) throws IOException {
    var bin = Files.createDirectory(folder.resolve("bin"));
    for (var program : programs) {
      Files.createSymbolicLink(bin.resolve(program), Tools.require(program));
    }
    repository.environment().put("PATH", bin.toString());
    return bin;
  }

  private static void requirePytest() {
    Tools.require("bwrap");
    Tools.requireInstalled("bin/python3");
  }
}
