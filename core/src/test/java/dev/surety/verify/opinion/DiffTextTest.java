package dev.surety.verify.opinion;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Host;
import dev.surety.git.Repository;
import dev.surety.git.Tree;
import dev.surety.testkit.TestRepository;
import java.nio.file.Path;
import java.time.Clock;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiffTextTest {
  @Test
  void thePartsAreAPatchThatGitAppliesAndNoLineIsLost(@TempDir Path folder) {
    var project = new TestRepository(folder);
    var numbers =
        IntStream.range(0, 200).mapToObj(i -> "n" + i + "\n").collect(Collectors.joining());
    project.write("a.txt", numbers).write("gone.txt", "old\n").commit("First");
    project
        .write("a.txt", numbers.replaceAll("(?m)^n(0|5|50|1.0|199)\n", "m$1\nmore\n"))
        .delete("gone.txt");
    project.write("long.txt", "x".repeat(1000) + "\n").commit("Second");
    try (var repository =
        Repository.open(new Host(project.environment(), Clock.systemUTC()), project.root())) {
      var files = repository.diff(repository.tree("HEAD~"), repository.tree("HEAD"));
      var whole = DiffText.parts(files, 1 << 20).getFirst();
      var parts = DiffText.parts(files, 300);

      assertThat(repository.tree("HEAD~").patched(whole).map(Tree::id))
          .contains(repository.tree("HEAD").id());
      assertThat(parts)
          .hasSizeGreaterThan(4)
          .allMatch(part -> part.startsWith("diff --git") && part.length() < 400);
      assertThat(String.join("", parts).replaceAll("diff --git a/\\S+ \\S+\n\\(continued\\)\n", ""))
          .isEqualTo(whole);
    }
  }
}
