package dev.surety.git;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Host;
import dev.surety.testkit.TestRepository;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TreeTest {
  @TempDir Path folder;

  @Test
  void readsBackWhatWasDoneToItsFiles() throws IOException {
    var files =
        new TestRepository(folder)
            .write("kept", "1")
            .write("edited", "1")
            .write("gone", "1")
            .write("becomes-folder", "1")
            .write("becomes-file/a", "1");
    files
        .write(".gitignore", "*.log\n")
        .write(".gitattributes", "kept export-ignore\n")
        .commit("Start");
    var workspace = folder.resolve("workspace");
    try (var real =
            Repository.open(new Host(files.environment(), Clock.systemUTC()), files.root());
        var repository = real.writingObjectsTo(folder.resolve("objects"))) {
      var tree = repository.tree("HEAD");
      tree.writeTo(workspace);
      assertThat(tree.readBack(workspace).id()).isEqualTo(tree.id());

      var edits =
          "cd ../workspace; echo 2 >edited; rm -r gone becomes-*; mkdir becomes-folder; touch becomes-folder/b becomes-file run.log; git init -q";
      files.run(Map.of(), "sh", "-ec", edits).check();
      var result = tree.readBack(workspace);
      assertThat(result.files())
          .containsOnlyKeys(
              ".gitattributes", ".gitignore", "kept", "edited", "becomes-folder/b", "becomes-file");
      assertThat(result.text("edited")).contains("2\n");
      assertThat(real.git().ask("cat-file", "-e", result.id())).isEmpty();
    }
  }
}
