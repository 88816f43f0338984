package dev.surety.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.sqlite.util.LibraryLoaderUtil;

/// Unpacks this platform's native libraries once, to where the launcher points their loaders. Left
/// to themselves they unpack at every start.
final class NativeLibraries {
  private NativeLibraries() {}

  static void extract() {
    var folder = Path.of(System.getProperty("tree-sitter-lib"));
    // It is moved into place last. Other processes may be using what is there.
    var last = folder.resolve(System.mapLibraryName("sqlitejdbc"));
    if (Files.exists(last)) {
      return;
    }
    var sqlite =
        LibraryLoaderUtil.getNativeLibResourcePath() + "/" + LibraryLoaderUtil.getNativeLibName();
    var processor = System.getProperty("os.arch").replace("amd64", "x86_64");
    var system = System.getProperty("os.name").startsWith("Mac") ? "macos" : "linux";
    try (var jar = FileSystems.newFileSystem(Path.of(System.getProperty("java.class.path")));
        var grammars =
            Files.newDirectoryStream(jar.getPath("lib"), processor + "-" + system + "*")) {
      Files.createDirectories(folder.resolve("lib"));
      for (var grammar : grammars) {
        Files.copy(
            grammar, folder.resolve(grammar.toString()), StandardCopyOption.REPLACE_EXISTING);
      }
      Files.move(
          Files.copy(
              jar.getPath(sqlite), folder.resolve("partial"), StandardCopyOption.REPLACE_EXISTING),
          last);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
