package dev.surety.rules.claim;

import dev.surety.base.FileRole;
import dev.surety.git.FileChange;
import dev.surety.rules.Change;
import dev.surety.rules.Code;
import dev.surety.rules.Words;
import dev.surety.syntax.Language;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The questions that the claim rules ask of a change.
final class Diff {
  private final Change change;
  private final Map<String, List<String>> searches = new HashMap<>();
  private @Nullable Set<String> paths;

  static Diff of(Change change) {
    return change.reading(Diff.class, Diff::new);
  }

  private Diff(Change change) {
    this.change = change;
  }

  /// Files whose text cannot be read could hold anything that is claimed.
  boolean isOpaque() {
    return change.files().stream()
        .anyMatch(file ->
            !file.isText()
                && (file.role() == FileRole.LOCK
                    || Language.of(file.path()).isPresent()
                    || file.entry().filter(entry -> !entry.isBlob()).isPresent()));
  }

  Stream<FileChange> files(FileRole... roles) {
    return change.files().stream()
        .filter(file -> roles.length == 0 || List.of(roles).contains(file.role()));
  }

  /// The changed files that a claim's name for one can mean.
  List<FileChange> named(String name) {
    return files().filter(file -> means(name, file.path()) || means(name, file.oldPath())).toList();
  }

  /// A file of the resulting tree that the name can mean.
  Optional<String> existing(String name) {
    return change.after().has(name)
        ? Optional.of(name)
        : paths().filter(path -> means(name, path)).findFirst();
  }

  /// Every file of the resulting tree.
  synchronized Stream<String> paths() {
    if (paths == null) {
      paths = change.after().files().keySet();
    }
    return paths.stream();
  }

  static Stream<String> added(FileChange file) {
    return file.hunks().stream().flatMap(hunk -> hunk.added().stream());
  }

  static Stream<String> removed(FileChange file) {
    return file.hunks().stream().flatMap(hunk -> hunk.removed().stream());
  }

  /// Whether an added or removed line, or a changed path, holds this text in any case.
  boolean mentions(String text) {
    var wanted = text.toLowerCase(Locale.ROOT);
    return files()
        .flatMap(file ->
            Stream.of(Stream.of(file.path(), file.oldPath()), added(file), removed(file))
                .flatMap(lines -> lines))
        .anyMatch(line -> line.toLowerCase(Locale.ROOT).contains(wanted));
  }

  /// Whether `text` holds the name, however it is cased or separated: claims often respell names.
  static boolean holds(String text, String name) {
    return text.contains(name) || fold(text).contains(fold(name));
  }

  /// The files of the resulting tree whose code has this exact name.
  synchronized List<String> codeContaining(String name) {
    return searches.computeIfAbsent(name, this::search);
  }

  private List<String> search(String name) {
    return change.after().pathsContaining(List.of(name)).stream()
        .filter(
            path -> FileRole.of(path) != FileRole.DOCS && FileRole.of(path) != FileRole.GENERATED)
        .filter(path ->
            Words.names(Code.withoutComments(path, change.after().text(path).orElse(name)))
                .contains(name))
        .limit(20)
        .toList();
  }

  private static String fold(String text) {
    return text.toLowerCase(Locale.ROOT).replace("_", "").replace("-", "");
  }

  private static boolean means(String name, String path) {
    var wanted = ("/" + name.toLowerCase(Locale.ROOT)).replace("/./", "/").replace("//", "/");
    var whole = "/" + path.toLowerCase(Locale.ROOT);
    // Agents often give the absolute path of their own workspace.
    return whole.endsWith(wanted) || (name.startsWith("/") && wanted.endsWith(whole));
  }
}
