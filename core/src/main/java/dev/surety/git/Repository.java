package dev.surety.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.base.Host;
import dev.surety.base.TextInput;
import dev.surety.base.UserError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// A git repository, read without changing it. Safe to use from several threads.
public final class Repository implements AutoCloseable {
  /// Larger files are treated as binary.
  public static final int TEXT_LIMIT = 4 << 20;

  private final Host host;
  private final Git git;
  private final Path root;
  private final Path gitDirectory;
  private final Path commonDirectory;
  private final boolean bare;
  private final ObjectReader objects;
  private @Nullable List<String> filterKeys;
  private final ObjectCache<Folder> folders = new ObjectCache<>();
  private final ObjectCache<Optional<String>> texts = new ObjectCache<>();

  private Repository(
      Host host, Git git, Path root, Path gitDirectory, Path commonDirectory, boolean bare) {
    this.host = host;
    this.git = git;
    this.root = root;
    this.gitDirectory = gitDirectory;
    this.commonDirectory = commonDirectory;
    this.bare = bare;
    objects = new ObjectReader(git);
  }

  /// Opens the repository that holds `directory`.
  public static Repository open(Host host, Path directory) {
    if (!Files.isDirectory(directory)) {
      throw new UserError(
          directory + " is not a folder", "Pass the path of a git repository to -C.");
    }
    var asked =
        Git.in(host, directory)
            .program(
                List.of(
                    "rev-parse",
                    "--path-format=absolute",
                    "--git-dir",
                    "--git-common-dir",
                    "--is-inside-work-tree",
                    "--show-toplevel"))
            .run();
    var answers = asked.stdout().text().lines().toList();
    if (answers.size() < 3) {
      var reason = Git.reason(asked);
      throw reason.startsWith("not a git repository")
          ? new UserError(
              directory + " is not in a git repository",
              "Run Surety inside one, or name one with -C DIR.")
          : new UserError(
              "git cannot open " + directory + ": " + reason,
              "Run `git status` there to see the remedy.");
    }
    if (answers.getFirst().startsWith("--")) {
      throw new UserError("This git is too old", "Install git 2.31 or later.");
    }
    boolean bare = !answers.get(2).equals("true");
    var root = Path.of(answers.get(bare ? 0 : 3));
    return new Repository(
        host, Git.in(host, root), root, Path.of(answers.get(0)), Path.of(answers.get(1)), bare);
  }

  /// A view of this repository that writes new objects to `folder`, so the user's store stays as it
  /// is. The folder may be kept and opened again. Close the view separately.
  public Repository writingObjectsTo(Path folder) {
    try {
      var alternates = Files.createDirectories(folder.resolve("info")).resolve("alternates");
      if (!Files.exists(alternates)) {
        var written = Files.createTempFile(folder, "alternates", "");
        Files.writeString(
            written,
            git.run("rev-parse", "--path-format=absolute", "--git-path", "objects") + "\n");
        Files.move(written, alternates, StandardCopyOption.ATOMIC_MOVE);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    var redirected = git.withVariable("GIT_OBJECT_DIRECTORY", folder.toString());
    return new Repository(host, redirected, root, gitDirectory, commonDirectory, bare);
  }

  /// A view of this shallow clone that finds the rest of its history in another object folder.
  /// Close the view separately.
  public Repository deepenedBy(Path objectFolder) {
    // In quotes, since a colon would otherwise part two folders.
    var quoted = '"' + objectFolder.toString().replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    var deep =
        git.withVariable("GIT_ALTERNATE_OBJECT_DIRECTORIES", quoted)
            .withVariable("GIT_SHALLOW_FILE", "");
    return new Repository(host, deep, root, gitDirectory, commonDirectory, bare);
  }

  public Host host() {
    return host;
  }

  public Git git() {
    return git;
  }

  /// The top of the checkout, or the git directory when there is no checkout.
  public Path root() {
    return root;
  }

  public boolean isBare() {
    return bare;
  }

  Path gitDirectory() {
    return gitDirectory;
  }

  /// The settings through which git would run a filter.
  synchronized List<String> filterKeys() {
    if (filterKeys == null) {
      var keys =
          git.ask(
              "config",
              "-z",
              "--name-only",
              "--get-regexp",
              "^filter\\..*\\.(clean|smudge|process|required)$");
      filterKeys = Git.fields(keys.orElse(""));
    }
    return filterKeys;
  }

  /// The git directory that all worktrees share.
  public Path commonDirectory() {
    return commonDirectory;
  }

  /// Where Surety keeps this repository's state.
  public Path stateDirectory() {
    return commonDirectory.resolve("surety");
  }

  public Optional<Commit> findCommit(String revision) {
    // Resolved in two steps, since a suffix would become part of a name such as ":/text".
    return objects
        .read(revision, TEXT_LIMIT)
        .flatMap(found ->
            found.type().equals("tag")
                ? objects.read(found.id() + "^{}", TEXT_LIMIT)
                : Optional.of(found))
        .filter(found -> found.type().equals("commit"))
        .flatMap(found ->
            Optional.ofNullable(found.content())
                .map(bytes -> Commit.parse(found.id(), new String(bytes, UTF_8))));
  }

  public Commit commit(String revision) {
    return findCommit(revision)
        .orElseThrow(() ->
            new UserError(
                "Unknown revision " + revision,
                "Check its spelling with `git log`, or fetch it first."));
  }

  /// The commits that `git rev-list` lists for these arguments.
  public List<Commit> commits(String... arguments) {
    var command = new ArrayList<>(List.of("rev-list"));
    command.addAll(List.of(arguments));
    command.add("--");
    return git.run(command, "").lines().map(this::commit).toList();
  }

  public Optional<String> mergeBase(String one, String other) {
    return git.ask("merge-base", one, other);
  }

  /// The tree of a commit, or the tree with this id.
  public Tree tree(String revision) {
    return objects
        .read(revision + "^{tree}", 0)
        .map(found -> new Tree(this, found.id()))
        .orElseThrow(() ->
            new UserError(
                "Unknown revision " + revision,
                "Check its spelling with `git log`, or fetch it first."));
  }

  public Tree tree(Commit commit) {
    return new Tree(this, commit.tree());
  }

  public Tree emptyTree() {
    return new Tree(this, git.run("hash-object", "-t", "tree", "--stdin"));
  }

  /// What differs between two trees, with renames followed.
  public List<FileChange> diff(Tree before, Tree after) {
    return TreeDiff.between(this, before, after);
  }

  /// The same difference as a unified diff, for people and models to read.
  public String patch(Tree before, Tree after) {
    var patch =
        git.run(
            "diff-tree",
            "-r",
            "-p",
            "-M",
            "--no-ext-diff",
            "--no-textconv",
            before.id(),
            after.id());
    return patch.isEmpty() ? "" : patch + "\n";
  }

  /// An object's bytes, unless there are more than `limit`.
  public Optional<byte[]> bytes(String id, int limit) {
    var found =
        objects
            .read(id, limit)
            .orElseThrow(() ->
                new UserError(
                    "The object " + id + " is missing from the repository",
                    "Run `git fetch`, then `git fsck`."));
    return Optional.ofNullable(found.content());
  }

  Folder folder(String id) {
    return folders.get(
        id,
        _ -> new Folder(bytes(id, Integer.MAX_VALUE).orElseThrow(), id.length() / 2),
        Folder::size);
  }

  /// A file's text with `\n` line ends. Nothing for a submodule, or for a binary or huge file.
  public Optional<String> text(Entry entry) {
    if (!entry.isBlob()) {
      return Optional.empty();
    }
    return texts.get(entry.id(), this::readText, text -> text.map(String::length).orElse(0));
  }

  private Optional<String> readText(String id) {
    return bytes(id, TEXT_LIMIT)
        .map(bytes -> new String(bytes, UTF_8))
        .filter(text -> text.indexOf('\0') < 0)
        .map(TextInput::withoutByteOrderMark)
        .map(text -> text.indexOf('\r') < 0 ? text : text.replace("\r\n", "\n"));
  }

  /// Stores a file's content. Use on a view from [#writingObjectsTo].
  public Entry write(String text) {
    return new Entry(
        "100644", git.run(List.of("hash-object", "-w", "--no-filters", "--stdin"), text));
  }

  @Override
  public void close() {
    objects.close();
  }
}
