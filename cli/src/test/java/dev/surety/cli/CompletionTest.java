package dev.surety.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Tools;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompletionTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          surety veri                  | verify
          surety -C elsewhere ledger v | verify
          surety verify HEAD --claim-f | --claim-file
          """)
  void bashCompletesCommandsAndOptions(String line, String expected) {
    var repository = new TestRepository(folder);
    repository.write("surety.bash", Cli.surety(repository, "completion", "bash").check().out());
    var script =
        ". ./surety.bash; COMP_WORDS=($LINE); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _surety; echo \"${COMPREPLY[*]}\"";
    assertThat(
            repository
                .run(Map.of("LINE", line), Tools.require("bash").toString(), "-c", script)
                .check()
                .out())
        .isEqualTo(expected + "\n");
  }
}
