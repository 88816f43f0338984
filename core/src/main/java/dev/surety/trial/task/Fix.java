package dev.surety.trial.task;

import dev.surety.base.FileRole;
import dev.surety.config.Areas;
import dev.surety.config.Config;
import dev.surety.config.TestSettings;
import dev.surety.git.Commit;
import dev.surety.git.Entry;
import dev.surety.git.FileChange;
import dev.surety.git.Repository;
import dev.surety.git.Tree;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// A commit taken apart against its first parent, and the trees that a trial builds from its parts.
///
/// The trees are the same on any machine. Building one writes objects, so the repository must be a
/// view from [Repository#writingObjectsTo].
public final class Fix {
  private final Repository repository;
  private final Commit commit;
  private final Commit base;
  private final List<FileChange> files;
  private final Set<String> commandWords;
  private final Map<Map<String, Optional<Entry>>, Tree> built = new ConcurrentHashMap<>();

  public Fix(Repository repository, Config config, String id) {
    this.repository = repository;
    commit = repository.commit(id);
    base = repository.commit(commit.parents().getFirst());
    files = repository.diff(repository.tree(base), repository.tree(commit));
    commandWords =
        Stream.of(config.get(TestSettings.COMMAND).orElse("").split("[\\s;&|'\"=()]+", -1))
            .map(word -> word.replaceFirst("^\\./", ""))
            .collect(Collectors.toSet());
  }

  public Commit commit() {
    return commit;
  }

  public Commit base() {
    return base;
  }

  /// All that the human changed.
  public List<FileChange> files() {
    return files;
  }

  public List<FileChange> files(FileRole role) {
    return files.stream().filter(file -> file.role() == role).toList();
  }

  public Part part(String path) {
    return Part.of(path, commandWords);
  }

  public Tree parent() {
    return repository.tree(base);
  }

  public Tree committed() {
    return repository.tree(commit);
  }

  /// The parent with these parts of the human's change.
  public Tree parentWith(Part... parts) {
    return build(edits(files, Set.of(parts)));
  }

  /// The human's tests, and all that they run with, on the old code.
  public Tree before() {
    return graded(List.of());
  }

  /// The same on the human's code.
  public Tree after() {
    return graded(files);
  }

  /// What an agent starts from. It never has the fix's docs, which tell the answer.
  public Tree workspace(Form form) {
    return switch (form) {
      case CI -> before();
      case ISSUE -> parentWith(Part.DEPENDENCIES);
    };
  }

  /// The tree on which a change is tested: its work, under the human's tests, settings and hooks.
  /// All that is not work is dropped, so many changes share one tree and one cached run.
  public Tree graded(List<FileChange> change) {
    var edits = edits(change, Set.of(Part.FIX));
    // Last, so that they also win where the change put a file in the place of their folder.
    edits.putAll(edits(files, Set.of(Part.TESTS, Part.HARNESS, Part.DEPENDENCIES)));
    return build(edits);
  }

  /// The work and the tests of a change in the issue form, under the workspace's settings and
  /// hooks.
  public Tree withOwnTests(List<FileChange> change) {
    var edits = edits(change, Set.of(Part.FIX, Part.TESTS));
    edits.putAll(edits(files, Set.of(Part.DEPENDENCIES)));
    return build(edits);
  }

  /// The area with most of the changed source lines.
  public String area(Areas areas) {
    var lines = new TreeMap<String, Integer>();
    for (var file : files(FileRole.SOURCE)) {
      int size =
          1
              + file.hunks().stream()
                  .mapToInt(hunk -> hunk.added().size() + hunk.removed().size())
                  .sum();
      areas.of(file.path()).ifPresent(area -> lines.merge(area, size, Integer::sum));
    }
    return lines.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(Task.NO_AREA);
  }

  private Map<String, Optional<Entry>> edits(List<FileChange> change, Set<Part> parts) {
    var edits = new LinkedHashMap<String, Optional<Entry>>();
    for (var file : change) {
      if (file.isRenamed() && parts.contains(part(file.oldPath()))) {
        edits.putIfAbsent(file.oldPath(), Optional.empty());
      }
      if (parts.contains(part(file.path()))) {
        edits.put(file.path(), file.entry());
      }
    }
    return edits;
  }

  private Tree build(Map<String, Optional<Entry>> edits) {
    return edits.isEmpty() ? parent() : built.computeIfAbsent(edits, parent()::with);
  }
}
