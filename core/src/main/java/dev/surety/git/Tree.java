package dev.surety.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// All the files of a commit or of a snapshot. Looking up a path reads only the folders on its way.
///
/// Methods that make a new tree write objects: call them through [Repository#writingObjectsTo].
public final class Tree {
  private final Repository repository;
  private final String id;

  Tree(Repository repository, String id) {
    this.repository = repository;
    this.id = id;
  }

  public String id() {
    return id;
  }

  public Repository repository() {
    return repository;
  }

  /// The file, link, submodule or folder at `path`.
  public Optional<Entry> entry(String path) {
    int slash = path.lastIndexOf('/');
    return folder(path.substring(0, Math.max(0, slash)))
        .flatMap(folder -> folder.find(path.substring(slash + 1)));
  }

  public boolean has(String path) {
    return entry(path).isPresent();
  }

  /// See [Repository#text].
  public Optional<String> text(String path) {
    return entry(path).flatMap(repository::text);
  }

  /// What is directly in a folder, by name. The root is `""`; a missing folder is empty.
  public Map<String, Entry> list(String folder) {
    return folder(folder).map(Folder::entries).orElse(Map.of());
  }

  /// Every file, link and submodule, by path. Its cost grows with the repository.
  public Map<String, Entry> files() {
    var files = new LinkedHashMap<String, Entry>();
    for (var row : Git.fields(repository.git().run("ls-tree", "-r", "-z", "--full-tree", id))) {
      int tab = row.indexOf('\t');
      files.put(
          row.substring(tab + 1),
          new Entry(row.substring(0, 6), row.substring(tab - id.length(), tab)));
    }
    return files;
  }

  /// The text files that hold one of `words` as a whole word. Its cost grows with the repository.
  public List<String> pathsContaining(Collection<String> words) {
    var command =
        new ArrayList<>(
            List.of(
                "grep",
                "-l",
                "-z",
                "-I",
                "-w",
                "-F",
                "--no-color",
                "--no-textconv",
                "--no-recurse-submodules",
                "--full-name"));
    words.forEach(word -> command.addAll(List.of("-e", word)));
    command.add(id);
    var found =
        words.isEmpty() ? "" : repository.git().ask(command.toArray(String[]::new)).orElse("");
    return Git.fields(found).stream().map(name -> name.substring(id.length() + 1)).toList();
  }

  /// This tree with some paths replaced, or removed where the entry is empty.
  public Tree with(Map<String, Optional<Entry>> edits) {
    var absent = new Entry("0", "0".repeat(id.length()));
    var rows = new StringBuilder();
    edits.forEach((path, edit) -> {
      var entry = edit.orElse(absent);
      rows.append(entry.mode())
          .append(' ')
          .append(entry.id())
          .append('\t')
          .append(path)
          .append('\0');
    });
    try (var index = ScratchIndex.of(this)) {
      index.git().run(List.of("update-index", "-z", "--index-info"), rows.toString());
      return index.writeTree();
    }
  }

  /// This tree with a unified diff applied, unless it does not apply.
  public Optional<Tree> patched(String diff) {
    try (var index = ScratchIndex.of(this)) {
      var apply =
          List.of("apply", "--cached", "--recount", "--ignore-whitespace", "--whitespace=nowarn");
      var input = (diff.endsWith("\n") ? diff : diff + "\n").getBytes(UTF_8);
      return index.git().program(apply).run(input).succeeded()
          ? Optional.of(index.writeTree())
          : Optional.empty();
    }
  }

  /// Writes the files into `directory`, running no filter or hook. A submodule is an empty folder.
  public void writeTo(Path directory) {
    try (var index = new ScratchIndex(repository)) {
      index
          .over(Files.createDirectories(directory))
          .run("read-tree", "--reset", "-u", "--no-recurse-submodules", id);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /// What `directory`, once written from this tree, holds now. New files that the directory's
  /// `.gitignore` files ignore are left out. A `.git` inside it is never consulted.
  public Tree readBack(Path directory) {
    try (var index = ScratchIndex.of(this)) {
      index.addAll(index.over(directory));
      return index.writeTree();
    }
  }

  private Optional<Folder> folder(String path) {
    var found = Optional.of(repository.folder(id));
    int start = path.startsWith("/") ? 1 : 0;
    while (!path.isEmpty() && start <= path.length() && found.isPresent()) {
      int slash = path.indexOf('/', start);
      int end = slash < 0 ? path.length() : slash;
      found =
          found
              .get()
              .find(path.substring(start, end))
              .filter(Entry::isFolder)
              .map(Entry::id)
              .map(repository::folder);
      start = end + 1;
    }
    return found;
  }
}
