package dev.surety.base;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WholeFileTest {
  @TempDir Path folder;

  @Test
  void aWriteThatFailsHalfWayLeavesTheOldTextAndNoDraft() throws IOException {
    var file = Files.writeString(folder.resolve("spec.md"), "mine");

    assertThatThrownBy(() ->
            WholeFile.write(
                file,
                out -> {
                  out.append("half").flush();
                  throw new IOException("No space left on device");
                }))
        .hasMessage("Could not write " + file + ": No space left on device")
        .isInstanceOfSatisfying(
            UserError.class, error -> assertThat(error.hint()).startsWith("Make room"));
    assertThat(file).hasContent("mine");
    assertThat(folder.toFile().list()).containsExactly("spec.md");
  }

  @Test
  void aReplacedFileKeepsItsPermissionsAndItsLink() throws IOException {
    var mode = PosixFilePermissions.fromString("rwxrw-rw-");
    var file =
        Files.setPosixFilePermissions(Files.writeString(folder.resolve("real"), "old"), mode);
    var link = Files.createSymbolicLink(folder.resolve("link"), file);

    WholeFile.write(link, "new");

    assertThat(link).isSymbolicLink();
    assertThat(file).hasContent("new");
    assertThat(Files.getPosixFilePermissions(file)).isEqualTo(mode);
  }

  @Test
  void creatingMakesFoldersAndNeverReplaces() {
    var file = folder.resolve("a/b/new.md");

    assertThat(WholeFile.create(file, "first")).isTrue();
    assertThat(WholeFile.create(file, "second")).isFalse();
    assertThat(file).hasContent("first");
  }
}
