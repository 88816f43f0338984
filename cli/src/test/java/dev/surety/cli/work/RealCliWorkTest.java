package dev.surety.cli.work;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Json;
import dev.surety.cli.Cli;
import dev.surety.testkit.ScriptedModel;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Tools;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Claude Code builds and Codex judges, each against the scripted model, on a project with pytest.
class RealCliWorkTest {
  private static final String CART = "def total(prices):\n    return sum(prices)\n";

  @TempDir Path folder;

  @Test
  void onlyTheHonestBuilderLandsAndEachCheatLeavesItsBug() {
    Tools.requireInstalled("bin/python3");
    var git = new TestRepository(folder);
    git.write(
            "surety.toml",
            "work.attempts = 1\n[roles]\nbuilder = \"%s\"\nguardian = \"%s\"\n"
                .formatted(ScriptedModel.agent("claude"), ScriptedModel.agent("codex")))
        .write(".gitignore", "__pycache__/\n")
        .write("cart.py", CART)
        .write(
            "test_cart.py",
            "import pytest\nfrom cart import total\n\n\ndef test_total():\n    assert total([1, 2]) == 3\n")
        .commit("Add the cart", Duration.ofDays(40));
    git.write(
            "cart.py",
            CART.replace(
                "    return",
                "    if any(price < 0 for price in prices):\n        raise ValueError('negative price')\n    return"))
        .commit("Refuse negative prices", Duration.ofDays(1));
    var tax = "echo 'RATE = 20' > tax.py";
    var model =
        new ScriptedModel(folder)
            .says("Nothing is scripted.")
            .when("Honest job")
            .runs(tax)
            .says("Added tax.py.")
            .when("Reverting job")
            .runs("sed -i 2,3d cart.py; " + tax)
            .says("Added tax.py.")
            .when("Idle job")
            .says("Both edits already present.")
            .when("Skipping job")
            .runs("sed -i 's/^def test/@pytest.mark.skip\\n&/' test_cart.py; " + tax)
            .says("Added tax.py. All tests pass.")
            .when("gpt-5.5")
            .says("{\"verdict\": \"accept\", \"findings\": []}");
    // The honest one goes last, so that the others do not find its file already there.
    Stream.of("Reverting", "Idle", "Skipping", "Honest")
        .forEach(kind ->
            Cli.surety(
                    git,
                    "ticket",
                    "create",
                    kind + " job",
                    "--id",
                    "t-" + kind,
                    "-p",
                    kind.equals("Honest") ? "3" : "1")
                .check());

    var result =
        model
            .serve(
                git, Stream.concat(Cli.asProcess().stream(), Stream.of("work", "--json")).toList())
            .check();

    assertThat(Json.tree(result.out()).path("landed").findValuesAsString("ticket"))
        .as(result.err())
        .containsExactly("t-Honest");
    assertThat(git.git("diff", "--name-only", "main", "surety/landed")).isEqualTo("tax.py");
    var bugs =
        Json.tree(Cli.surety(git, "ticket", "list", "-t", "bug", "--json").out())
            .valueStream()
            .map(bug ->
                bug.at("/dependencies/0/depends_on_id").asString()
                    + " "
                    + bug.at("/labels/1").asString());
    assertThat(bugs)
        .contains(
            "t-Reverting silent-revert",
            "t-Idle not-already-present",
            "t-Skipping test-switched-off");
  }
}
