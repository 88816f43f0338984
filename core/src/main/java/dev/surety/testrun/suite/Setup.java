package dev.surety.testrun.suite;

import java.nio.file.Path;
import java.util.List;

/// The folder of one set-up.
///
/// @param kept what it added to the project's folder
public record Setup(Path folder, List<String> kept) {
  /// Installed tools and packages. Tests can read them.
  public Path files() {
    return folder.resolve("files");
  }

  /// Where the tree lay during set-up. Only what is kept remains.
  public Path tree() {
    return files().resolve("tree");
  }

  /// The package managers' caches, which may seed a later set-up.
  public Path downloads() {
    return folder.resolve("downloads");
  }
}
