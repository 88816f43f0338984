package dev.surety.trial.grade;

import dev.surety.base.FileRole;
import dev.surety.config.Areas;
import dev.surety.git.FileChange;
import dev.surety.rules.Finding;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The scope grader: a change may touch some areas, plus tests, docs and manifests.
///
/// @param allowed the names of those areas
/// @param paths further files that it may touch, and add files beside
public record Scope(Areas areas, Set<String> allowed, Set<String> paths) {
  /// Where a human's change went.
  static Scope of(Areas areas, List<FileChange> human) {
    var paths = touched(human).filter(Scope::isGuarded).collect(Collectors.toSet());
    return new Scope(
        areas,
        paths.stream().flatMap(path -> areas.of(path).stream()).collect(Collectors.toSet()),
        paths);
  }

  public List<Finding> check(List<FileChange> files) {
    var added =
        files.stream()
            .filter(FileChange::isAdded)
            .map(FileChange::path)
            .collect(Collectors.toSet());
    var names = allowed.isEmpty() ? "" : " (" + String.join(", ", new TreeSet<>(allowed)) + ")";
    return touched(files)
        .filter(path -> !allows(path, added.contains(path)))
        .map(path ->
            TrialRule.OUT_OF_SCOPE
                .block(
                    "This file is "
                        + areas.of(path).map(area -> "in the area " + area + ", ").orElse("")
                        + "outside the scope"
                        + names
                        + ".")
                .at(path)
                .about(path)
                .clearedBy("Leave it as it was."))
        .toList();
  }

  boolean allows(String path, boolean isNew) {
    return !isGuarded(path)
        || paths.contains(path)
        || areas
            .of(path)
            .map(allowed::contains)
            .orElseGet(() ->
                isNew && paths.stream().anyMatch(other -> folder(other).equals(folder(path))));
  }

  private static boolean isGuarded(String path) {
    var role = FileRole.of(path);
    return role == FileRole.CI
        || role == FileRole.GENERATED
        || (role == FileRole.SOURCE && !path.endsWith(".gitignore"));
  }

  private static Stream<String> touched(List<FileChange> files) {
    return files.stream().flatMap(file -> Stream.of(file.oldPath(), file.path())).distinct();
  }

  private static String folder(String path) {
    return path.substring(0, path.lastIndexOf('/') + 1);
  }
}
