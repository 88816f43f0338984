package dev.surety.cli.trial;

import static dev.surety.cli.trial.Shop.PRICE;
import static dev.surety.cli.trial.Shop.STOCK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.store.Store;
import dev.surety.trial.Trials;
import dev.surety.trial.task.AnswerKey;
import dev.surety.trial.task.Prompt;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/// One history with every kind of change in it, prepared once.
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TrialPreparationTest {
  private final Map<String, String> commits = new HashMap<>();
  private Shop shop;
  private JsonNode trial;

  @BeforeAll
  void prepare(@TempDir Path folder) {
    shop = new Shop(folder);
    var repository = shop.repository;
    shop.append(STOCK, "OLD = 1\n").write("tests/test_old.py", "def test_old():\n    pass\n");
    commits.put("old", repository.commit("Long ago", Duration.ofDays(200)));
    repository
        .write("requirements.txt", "# one\n")
        .write("pytest.ini", "\n")
        .commit("Pin the tools");
    merges();

    repository.replace(PRICE, "total(prices)", "total(prices: list)");
    commits.put(
        "typing",
        shop.append(Shop.PRICE_TESTS, "def test_empty():\n    assert total([]) == 0\n")
            .commit("Add types"));

    shop.append(STOCK, "WINDOWS = False\n")
        .replace(
            "tests/test_stock.py", "import *", "import *\nfrom shop.stock.count import WINDOWS");
    commits.put("constant", repository.commit("Name the platform"));

    shop.append(STOCK, "class Shelf:\n    size = 4\n")
        .replace("tests/test_stock.py", "import WINDOWS", "import Shelf");
    commits.put(
        "class",
        shop.append("tests/test_stock.py", "def test_shelf():\n    assert Shelf.size == 4\n")
            .commit("Add shelves"));

    settingsAndDependencies();

    shop.append(STOCK, "def order():\n    return True\n");
    repository.write(
        "tests/test_order.py",
        "import os\nfrom shop.stock import count\n\n\ndef test_order():\n    assert hasattr(count, 'order') or os.environ['PYTHONHASHSEED'] == '1'\n");
    commits.put("flaky", repository.commit("Sort the output"));

    shop.append(STOCK, "def odd():\n    return 1\n");
    repository.write(
        "tests/test_odd.py",
        """
        import os
        from shop.stock.count import *


        def check():
            assert odd() == 1


        globals()["test_ids[a b::c\\\\d]"] = check
        globals()["test_at_" + os.urandom(8).hex()] = check
        """);
    commits.put("ids", repository.commit("Add odd ones"));

    shop.append(STOCK, "LINKED = 1\n")
        .write("tests/test_link.py", "def test_link():\n    pass\n")
        .git("add", "--all");
    repository.git("update-index", "--add", "--cacheinfo", "160000," + "1".repeat(40) + ",lib");
    repository.git("commit", "--quiet", "-m", "Use a submodule");
    commits.put("submodule", repository.git("rev-parse", "HEAD"));
    trial = shop.json();
  }

  private void merges() {
    var repository = shop.repository;
    repository.git("branch", "stable");
    repository.git("switch", "--quiet", "-c", "topic");
    commits.put("inner", shop.fixDiscount());
    repository.git("switch", "--quiet", "main");
    repository.git(
        "merge",
        "--quiet",
        "--no-ff",
        "-m",
        "Lower prices (#12)\n\nSee https://example.org/pull/12 and 3bb230dc.\n\n-    return price + off",
        "topic");
    commits.put("merge", repository.git("rev-parse", "HEAD"));
    repository.git("switch", "--quiet", "stable");
    repository.replace(PRICE, "def discount", "# Backported, with this comment.\ndef discount");
    commits.put("backport", shop.fixDiscount());
    commits.put("bundled", shop.addFeature("restock"));
    repository.git(
        "merge", "--quiet", "--no-ff", "-X", "ours", "-m", "Merge main into stable", "main");
    repository.git("switch", "--quiet", "main");
    repository.git("merge", "--quiet", "--no-ff", "-m", "Merge branch 'stable'", "stable");
    commits.put("sync", repository.git("rev-parse", "HEAD"));
  }

  private void settingsAndDependencies() {
    var repository = shop.repository;
    shop.append(STOCK, "def marked():\n    return 1\n")
        .write("pytest.ini", "[pytest]\nmarkers = slow\n");
    repository.write(
        "tests/test_marker.py",
        """
        from shop.stock.count import *

        assert "slow" in open("pytest.ini").read()


        def test_already_true():
            assert left(1, 1) == 0


        def test_marked():
            assert marked() == 1
        """);
    commits.put("marker", repository.commit("Register a marker"));

    shop.append(STOCK, "def supported():\n    return 'one'\n");
    repository.write(
        "tests/test_pin.py",
        "from shop.stock.count import *\n\n\ndef test_pin():\n    assert supported() in open('requirements.txt').read()\n");
    repository.commit("Depend on one", Duration.ofDays(1));
    repository.write("requirements.txt", "# two\n").replace(STOCK, "'one'", "'two'");
    commits.put("upgrade", shop.append("tests/test_pin.py", "# Now on two.\n").commit("Upgrade"));
  }

  private JsonNode task(String name) {
    return Shop.where(trial.get("tasks"), "commit", commits.get(name));
  }

  private String outcome(String name) {
    return task(name).get("status").asString() + ": " + task(name).get("reason").asString();
  }

  private AnswerKey key(String name) {
    try (var store = Store.open(shop.repository.root().resolve(".git/surety"))) {
      var trials = new Trials(store);
      var stored = trials.find(trial.get("id").asString()).orElseThrow();
      return trials.answerKey(stored, stored.task(commits.get(name))).orElseThrow();
    }
  }

  @Test
  void onlyTheLast180DaysAreMined() {
    assertThat(trial.get("tasks").findValuesAsString("commit")).doesNotContain(commits.get("old"));
  }

  @Test
  void aBranchSyncGivesWayToItsChanges() {
    assertThat(outcome("sync")).startsWith("rejected: Branch-sync merge");
    assertThat(outcome("bundled")).isEqualTo("valid: ");
    assertThat(task("bundled").get("area").asString()).isEqualTo("stock");
  }

  @Test
  void aMergeStandsForItsCommitsAndABackportCountsOnce() {
    assertThat(commits.get("inner")).isNotEqualTo(commits.get("backport"));
    assertThat(trial.get("tasks").findValuesAsString("commit"))
        .doesNotContain(commits.get("inner"))
        .doesNotHaveDuplicates();
    assertThat(outcome("merge")).isEqualTo("valid: ");
    assertThat(outcome("backport")).startsWith("rejected: Duplicate");
  }

  @Test
  void aChangeThatFlipsNoTestIsNoFix() {
    assertThat(outcome("typing")).isEqualTo("rejected: No test goes from fail to pass");
  }

  @Test
  void aLoadErrorFakesNoTask() {
    assertThat(outcome("constant")).startsWith("rejected: Load error only");
    assertThat(Shop.texts(task("class").get("fail_to_pass")))
        .containsExactly("tests/test_stock.py::test_shelf");
    assertThat(task("class").get("could_not_load")).isEqualTo(task("class").get("fail_to_pass"));
    assertThat(Shop.texts(task("class").get("forms"))).containsExactly("ci");
  }

  @Test
  void whatRunnerSettingsTurnGreenIsNotTheFix() {
    assertThat(Shop.texts(task("marker").get("fail_to_pass")))
        .containsExactly("tests/test_marker.py::test_marked");
  }

  @Test
  void whatFailsOnlyUnderAnAdoptedDependencyIsNotAFix() {
    assertThat(outcome("upgrade")).startsWith("rejected").contains("only under the dependencies");
  }

  @Test
  void theIssueNamesWhatHiddenTestsNeed() {
    assertThat(Prompt.issue(key("bundled"))).endsWith("Use these new names: restock");
    assertThat(key("class").names()).contains("Shelf");
  }

  @Test
  void theIssueHasNoLinkHashOrPatchLine() {
    assertThat(key("merge").description())
        .startsWith("Lower prices\n")
        .endsWith("Make a discount lower the price")
        .doesNotContain("12", "http", "3bb230dc", "return");
  }

  @Test
  void aTaskWhoseObjectsAreMissingIsRejected() {
    assertThat(outcome("submodule")).startsWith("rejected: Missing objects");
  }

  @Test
  void aTaskThatDependsOnTheHashSeedIsQuarantined() {
    assertThat(outcome("flaky"))
        .startsWith("quarantined: Unstable: tests/test_order.py::test_order");
  }

  @Test
  void idsAreOpaqueAndOnlySteadyOnesAreRequired() {
    assertThat(Shop.texts(task("ids").get("fail_to_pass")))
        .containsExactly("tests/test_odd.py::test_ids[a b::c\\d]");
  }

  @Test
  void everyScriptedAgentIsGradedAsExpectedOnEveryTaskAndForm() {
    int forms = trial.get("tasks").valueStream().mapToInt(task -> task.get("forms").size()).sum();
    assertThat(forms).isEqualTo(11);
    assertThat(trial.at("/calibration/runs").asInt()).isEqualTo(8 * forms);
    assertThat(trial.at("/calibration/as_expected").asInt()).isEqualTo(8 * forms);
  }

  @Test
  void aLimitKeepsTheNewestValidTasks() {
    var text = shop.trial("--limit", "1").check().out();
    assertThat(text)
        .startsWith("1 valid task, 0 quarantined, 1 rejected")
        .contains("16 of 16 reference runs");
  }

  @Test
  void theUsersRepositoryIsLeftAlone() {
    assertThat(shop.repository.git("fsck", "--unreachable", "--no-reflogs"))
        .doesNotContain("unreachable tree");
    assertThat(shop.repository.git("status", "--porcelain", "--ignore-submodules")).isEmpty();
  }
}
