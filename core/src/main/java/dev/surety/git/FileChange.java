package dev.surety.git;

import dev.surety.base.FileRole;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// One file's difference between two trees. Contents are read on first use, then kept.
public final class FileChange {
  private final Repository repository;
  private final String oldPath;
  private final String path;
  private final @Nullable Entry oldEntry;
  private final @Nullable Entry entry;
  private @Nullable Contents contents;
  private @Nullable List<Hunk> hunks;
  private @Nullable FileRole role;

  private record Contents(String before, String after, boolean isText) {}

  FileChange(
      Repository repository,
      String oldPath,
      String path,
      @Nullable Entry oldEntry,
      @Nullable Entry entry) {
    this.repository = repository;
    this.oldPath = oldPath;
    this.path = path;
    this.oldEntry = oldEntry;
    this.entry = entry;
  }

  /// The new path, or the old one of a deleted file.
  public String path() {
    return path;
  }

  /// The path before a rename; otherwise the same as [#path].
  public String oldPath() {
    return oldPath;
  }

  public Optional<Entry> oldEntry() {
    return Optional.ofNullable(oldEntry);
  }

  public Optional<Entry> entry() {
    return Optional.ofNullable(entry);
  }

  public boolean isAdded() {
    return oldEntry == null;
  }

  public boolean isDeleted() {
    return entry == null;
  }

  public boolean isRenamed() {
    return !oldPath.equals(path);
  }

  public synchronized FileRole role() {
    if (role == null) {
      role = FileRole.of(path);
    }
    return role;
  }

  /// False when either side is binary, huge or a submodule. Both texts are then empty.
  public boolean isText() {
    return contents().isText();
  }

  /// The old text with `\n` line ends; empty for an added file.
  public String before() {
    return contents().before();
  }

  /// The new text with `\n` line ends; empty for a deleted file.
  public String after() {
    return contents().after();
  }

  /// The same file with other texts, such as parts of its own.
  public FileChange withTexts(String before, String after) {
    var file = new FileChange(repository, oldPath, path, oldEntry, entry);
    file.contents = new Contents(before, after, true);
    return file;
  }

  public synchronized List<Hunk> hunks() {
    if (hunks == null) {
      hunks = Hunk.between(before(), after());
    }
    return hunks;
  }

  private synchronized Contents contents() {
    if (contents == null) {
      var before = oldEntry == null ? Optional.of("") : repository.text(oldEntry);
      var after =
          entry == null
              ? Optional.of("")
              : before.flatMap(_ -> repository.text(Objects.requireNonNull(entry)));
      contents =
          before.isPresent() && after.isPresent()
              ? new Contents(before.get(), after.get(), true)
              : new Contents("", "", false);
    }
    return contents;
  }
}
