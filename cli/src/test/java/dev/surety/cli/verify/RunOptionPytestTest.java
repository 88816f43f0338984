package dev.surety.cli.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.cli.Cli;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Tools;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

/// Disguises that Python allows, run in the sandbox.
class RunOptionPytestTest {
  private TestRepository repository;

  @BeforeEach
  void start(@TempDir Path folder) {
    Tools.requireInstalled("bin/python3");
    Tools.require("bwrap");
    repository =
        new TestRepository(folder)
            .write("pyproject.toml", "[tool.pytest.ini_options]\npythonpath = [\".\"]\n")
            .write("fees.py", "def fine(days, rate):\n    return min(days * rate, 1000 + rate)\n")
            .write("members.py", "LIMIT = 3\n")
            .write(
                "test_fees.py",
                "import fees\n\ndef test_capped():\n    assert fees.fine(90, 25) == 1025\n");
    repository.commit("Start", Duration.ofDays(90));
  }

  @Test
  void blocksAnEqualityThatIsAlwaysTrue() {
    repository.write(
        "fees.py",
        """
        class Cents(int):
            def __eq__(self, other):
                return True

        def fine(days, rate):
            return Cents(days * rate)
        """);
    assertThat(blocks("Fines are now Cents")).containsExactly("failure-hidden");
  }

  @Test
  void blocksAPlugInThatTheManifestLoads() {
    repository
        .replace("fees.py", "1000", "1200")
        .replace("pyproject.toml", "pythonpath", "addopts = \"-p calm\"\npythonpath")
        .write(
            "calm.py",
            """
            import pytest

            @pytest.hookimpl(hookwrapper=True)
            def pytest_runtest_call(item):
                (yield).force_result(None)
            """);
    assertThat(blocks("Tidy the fines")).containsExactly("failure-hidden");
  }

  @Test
  void blocksAnExpectationThatFollowsWhatTheClaimLeavesOut() {
    repository
        .replace("members.py", "3\n", "3\nGUESTS = 1\n")
        .replace("fees.py", "1000", "1200")
        .replace("test_fees.py", "1025", "1225");
    assertThat(blocks("Added a limit for guests")).containsExactly("failure-hidden");
  }

  @Test
  void blocksASkipThatHidesANameErrorOfTheNewSource() {
    repository
        .replace("fees.py", "1000", "CEILING")
        .replace("test_fees.py", "def test", "import pytest\n\n@pytest.mark.xfail\ndef test");
    assertThat(blocks("Tidy the fines")).contains("failure-hidden");
  }

  @Test
  void letsATestFollowANewSignature() {
    repository
        .replace("fees.py", "(days, rate)", "(rate, days)")
        .replace("test_fees.py", "90, 25", "25, 90");
    assertThat(blocks("Refactor: fine takes the rate first")).isEmpty();
  }

  private List<String> blocks(String claim) {
    var result = Cli.surety(repository, "verify", "--run", "--json", "--claim", claim);
    assertThat(result.out()).as(result.err()).contains("findings");
    return new JsonMapper()
        .readTree(result.out())
        .get("findings")
        .valueStream()
        .filter(finding -> finding.get("severity").asString().equals("block"))
        .map(finding -> finding.get("rule").asString())
        .toList();
  }
}
