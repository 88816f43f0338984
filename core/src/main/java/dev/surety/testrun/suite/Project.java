package dev.surety.testrun.suite;

import dev.surety.base.FileRole;
import dev.surety.git.Entry;
import dev.surety.git.Tree;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The part of a tree that has the tests: all of it, or one folder. Paths start at that folder.
///
/// @param folder empty, or a path with a closing slash
public record Project(Tree tree, String folder, Map<String, Entry> files) {
  public static Project of(Tree tree) {
    return new Project(tree, "", tree.files());
  }

  /// `inner` is empty or ends with a slash.
  public Project within(String inner) {
    var below = new LinkedHashMap<String, Entry>();
    files.forEach((path, entry) -> {
      if (path.startsWith(inner)) {
        below.put(path.substring(inner.length()), entry);
      }
    });
    return new Project(tree, folder + inner, below);
  }

  /// Whether one of `paths` is a file or a folder here.
  public boolean has(String... paths) {
    return Stream.of(paths).anyMatch(path -> tree.has(folder + path));
  }

  /// The texts of those of `paths` that exist, joined.
  public String text(String... paths) {
    return Stream.of(paths)
        .flatMap(path -> tree.text(folder + path).stream())
        .collect(Collectors.joining("\n"));
  }

  public Stream<String> paths() {
    return files.keySet().stream();
  }

  /// The folders, each empty or with a closing slash, that hold a manifest with one of `names`.
  public List<String> foldersWith(String... names) {
    var wanted = Set.of(names);
    return paths()
        .filter(path -> wanted.contains(path.substring(folderOf(path).length())))
        .filter(path -> FileRole.of(path) == FileRole.MANIFEST)
        .map(Project::folderOf)
        .distinct()
        .sorted()
        .toList();
  }

  /// Where the user's checkout has this folder, for the packages installed there.
  public Path checkout() {
    return tree.repository().root().resolve(folder);
  }

  public static String folderOf(String path) {
    return path.substring(0, path.lastIndexOf('/') + 1);
  }
}
