package dev.surety.cli.faults;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.cli.Cli;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// A file that a user hands in is read, or refused by name.
class InputFilesTest {
  @TempDir static Path folder;
  private static TestRepository git;

  @BeforeAll
  static void writeTheFiles() throws IOException {
    git = new TestRepository(folder);
    git.commit("Start");
    git.write("../deep.toml", "a = " + "[".repeat(400_000))
        .write("../dotted.toml", "a" + ".a".repeat(400_000) + " = 1")
        .write("../deep.jsonl", "{\"id\":\"a-1\",\"title\":\"A\",\"x\":" + "[".repeat(400_000));
    Files.writeString(folder.resolve("marked"), "\uFEFFAdded a.txt.", UTF_16LE);
    Files.writeString(folder.resolve("unmarked"), "Added a.txt.", UTF_16LE);
  }

  @Test
  void aPastedSpecIsReadThoughItsSpacesDoNotBreak() {
    git.write("../pasted.md", BusyShop.SPEC.replace(' ', '\u00A0'));

    Cli.surety(git, "spec", "lint", "../pasted.md").check();
  }

  @ParameterizedTest
  @ValueSource(strings = {"\r\n", "\r"})
  void signersCountWhateverTheirLineEnds(String end, @TempDir Path place) {
    Tools.require("ssh-keygen");
    var shop = new TestRepository(place);
    shop.run(Map.of(), "ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", "../key").check();
    shop.write(
            ".surety/allowed_signers",
            "\uFEFF# Ours" + end + "lead " + shop.read("../key.pub").strip() + end)
        .write("tax.md", BusyShop.SPEC)
        .commit("Start");

    Cli.surety(
            shop,
            "spec review tax.md --role acceptance --verdict accept --source mail --human lead --key ../key"
                .split(" ", -1))
        .check();

    assertThat(Cli.surety(shop, "ledger", "show", "--json").out())
        .contains("\"standing\":\"signed\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          verify HEAD --claim-file /dev/zero     | limit of 1 MB
          verify HEAD --config /dev/zero         | limit of 1 MB
          spec lint /dev/zero                    | limit of 1 MB
          ticket create A --body-file /dev/zero  | limit of 4 MB
          ticket import /dev/zero                | limit of 8 MB
          verify HEAD --config ../deep.toml      | deep.toml
          verify HEAD --config ../dotted.toml    | dotted.toml
          ticket import ../deep.jsonl            | nesting depth
          verify HEAD --claim-file ../marked     | not UTF-8
          verify HEAD --claim-file ../unmarked   | not UTF-8
          """)
  void theMessageNamesTheCause(String command, String cause) {
    assertThat(Cli.surety(git, command.split(" ", -1)).exits(1).err())
        .contains(cause)
        .hasLineCount(2)
        .hasSizeLessThan(600);
  }
}
