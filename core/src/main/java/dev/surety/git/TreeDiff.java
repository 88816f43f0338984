package dev.surety.git;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/// The files that differ between two trees. Only folders that differ are read, and git is started
/// only when a file may have been renamed.
final class TreeDiff {
  private final Repository repository;
  private final List<FileChange> changes = new ArrayList<>();
  private boolean added;
  private boolean deleted;

  private TreeDiff(Repository repository) {
    this.repository = repository;
  }

  static List<FileChange> between(Repository repository, Tree before, Tree after) {
    var diff = new TreeDiff(repository);
    diff.compare("", before.list(""), after.list(""));
    return diff.added && diff.deleted ? withRenames(repository, before, after) : diff.changes;
  }

  private void compare(String folder, Map<String, Entry> before, Map<String, Entry> after) {
    var names = new TreeSet<>(before.keySet());
    names.addAll(after.keySet());
    for (var name : names) {
      var old = before.get(name);
      var current = after.get(name);
      if (Objects.equals(old, current) || (added && deleted)) {
        continue;
      }
      var oldFile = old == null || old.isFolder() ? null : old;
      var file = current == null || current.isFolder() ? null : current;
      if (oldFile != null || file != null) {
        added |= oldFile == null;
        deleted |= file == null;
        changes.add(new FileChange(repository, folder + name, folder + name, oldFile, file));
      }
      compare(folder + name + "/", contents(old), contents(current));
    }
  }

  private Map<String, Entry> contents(@Nullable Entry entry) {
    return entry == null || !entry.isFolder() ? Map.of() : repository.folder(entry.id()).entries();
  }

  private static List<FileChange> withRenames(Repository repository, Tree before, Tree after) {
    var raw =
        repository
            .git()
            .run(
                "diff-tree",
                "-r",
                "-z",
                "--raw",
                "--no-abbrev",
                "-M",
                "-l2000",
                "--ignore-submodules=none",
                "--no-ext-diff",
                "--no-textconv",
                before.id(),
                after.id());
    var changes = new ArrayList<FileChange>();
    for (var fields = Git.fields(raw).iterator(); fields.hasNext(); ) {
      var row = fields.next().substring(1).split(" ", -1);
      var oldPath = fields.next();
      var path = row[4].startsWith("R") ? fields.next() : oldPath;
      changes.add(
          new FileChange(repository, oldPath, path, side(row[0], row[2]), side(row[1], row[3])));
    }
    return changes;
  }

  private static @Nullable Entry side(String mode, String id) {
    return mode.equals("000000") ? null : new Entry(mode, id);
  }
}
