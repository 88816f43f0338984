package dev.surety.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Tools;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Completion in each real shell: a line, a Tab, and the words that the command then gets.
class CompletionTest {
  private static final List<String> TYPED =
      List.of(
          "veri",
          "-C elsewhere ledger v",
          "verify HEAD --claim-f",
          "completion z",
          "spec lint dra",
          "--config dra");

  private static final List<String> COMPLETED =
      List.of(
          "verify",
          "-C elsewhere ledger verify",
          "verify HEAD --claim-file",
          "completion zsh",
          "spec lint draft.md",
          "--config draft.md");

  /// Types into an interactive shell through zsh's pseudo-terminal, and waits for each prompt.
  private static final String TYPIST =
      """
      zmodload zsh/zpty
      zpty shell "$1"
      zpty -w shell "$2"
      zpty -r shell screen '*<42>*'
      for line in "${@:3}"; do
        zpty -w shell "surety $line"$'\\t'
        zpty -r shell screen '*<done>*'
      done
      zpty -d shell
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"bash --norc", "zsh -f", "fish --no-config"})
  void completesCommandsOptionsChoicesAndFiles(String start) {
    var shell = start.replaceFirst(" .*", "");
    Tools.require(shell);
    var repository = new TestRepository(folder).write("draft.md", "");
    repository.write("script", Cli.surety(repository, "completion", shell).check().out());
    repository.write("bin/surety", "#!/bin/sh\necho \"$*\" >>got; echo '<done>'\n");
    assertThat(repository.root().resolve("bin/surety").toFile().setExecutable(true)).isTrue();
    var command =
        new ArrayList<>(
            List.of(
                Tools.require("zsh").toString(),
                "-fc",
                TYPIST,
                "typist",
                start,
                "source ./script; printf '<%s>\\n' 42"));
    command.addAll(TYPED);

    repository
        .run(
            Map.of("TERM", "dumb", "PATH", repository.root() + "/bin:" + Tools.path()),
            command.toArray(String[]::new))
        .check();

    assertThat(repository.read("got").lines()).containsExactlyElementsOf(COMPLETED);
  }
}
