package dev.surety.trial.unit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Host;
import dev.surety.git.Repository;
import dev.surety.testkit.TestRepository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LitterTest {
  @Test
  void isWhatTheWorkspaceIgnoresOrToolsLeaveWhateverTheUserIgnores(@TempDir Path folder)
      throws IOException {
    var project =
        new TestRepository(folder)
            .write("pom.xml", "")
            .write(".gitignore", "*.log\r\nout/\n[\n")
            .write("src/.gitignore", "!kept.log\n/made.py\n");
    project.commit("Start");
    Files.writeString(
        Files.createDirectories(folder.resolve("home/.config/git")).resolve("ignore"), "*.py\n");
    var litter =
        List.of(
            "a.log",
            ":(odd) é.log",
            "lib/out/a.py",
            "src/made.py",
            "src/__pycache__/a.txt",
            "target/a.class");
    var work = List.of("a.py", "out", "*", "src/kept.log", "src/deep/made.py", "src/target/A.java");

    try (var repository =
        Repository.open(new Host(project.environment(), Clock.systemUTC()), project.root())) {
      var workspace = repository.tree(repository.commit("HEAD"));
      assertThat(Litter.among(Stream.concat(litter.stream(), work.stream()).toList(), workspace))
          .containsExactlyInAnyOrderElementsOf(litter);
      assertThat(Litter.among(work, workspace)).isEmpty();
    }
  }
}
