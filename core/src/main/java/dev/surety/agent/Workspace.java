package dev.surety.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.agent.backend.Backend;
import dev.surety.agent.backend.Backends;
import dev.surety.agent.backend.CommandBackend;
import dev.surety.base.Host;
import dev.surety.base.Lease;
import dev.surety.base.Scratch;
import dev.surety.base.UserError;
import dev.surety.git.Entry;
import dev.surety.git.Git;
import dev.surety.git.Tree;
import dev.surety.sandbox.Confinement;
import dev.surety.sandbox.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/// One attempt's folders under the cache: a one-commit repository, and beside it a home, a place
/// for temporary files and an outbox. Codex refuses a home inside its temporary folder.
final class Workspace implements AutoCloseable {
  private static final int MOST_SUGGESTIONS = 1000;
  private static final int SUGGESTIONS_LIMIT = 16 << 20;
  private static final int COMMITS_LIMIT = 32 << 20;
  private static final Pattern INSTRUCTION_FILE =
      Pattern.compile(
          "(?i)(.*/)?(CLAUDE|AGENTS|GEMINI|CONTEXT)(\\.local|\\.override)?\\.md|\\.agents/.*");

  private final Host host;
  private final Lease lease;
  private final Path root;
  private final Map<String, Entry> withheld = new HashMap<>();
  private String firstCommit = "";

  Workspace(Host host) throws IOException {
    this.host = host;
    lease = Lease.in(host.cache().resolve("runs"));
    root = lease.path();
    for (var folder : List.of(files(), home(), temporary(), suggestionFolder())) {
      Files.createDirectories(folder);
    }
  }

  Path files() {
    return root.resolve("work");
  }

  Path home() {
    return root.resolve("home");
  }

  Path temporary() {
    return root.resolve("tmp");
  }

  Path outbox() {
    return root.resolve("out");
  }

  /// Writes and commits the job's base, less what the CLI would obey: the repository's settings for
  /// it and, since a change must not instruct its judge, a reader's instruction files.
  void fill(Job job, Backend backend) throws IOException {
    boolean judges = !job.writes && Backends.CLIS.contains(backend);
    var settings = backend.projectSettings();
    if (judges || settings.stream().anyMatch(job.base::has)) {
      withheld.putAll(job.base.files());
      withheld
          .keySet()
          .removeIf(path ->
              !settings.contains(path.split("/", 2)[0])
                  && !(judges && INSTRUCTION_FILE.matcher(path).matches()));
    }
    try {
      job.base.writeTo(files());
    } finally {
      // Nothing is spent on a run that has no room, and git does not always say that it had none.
      lease.requireRoom();
    }
    settings.forEach(name -> Scratch.delete(files().resolve(name)));
    withheld.keySet().forEach(path -> Scratch.delete(files().resolve(path)));
    var git = git();
    git.run("init", "--quiet", "--initial-branch=main", "--template=");
    Files.writeString(
        files().resolve(".git/config"),
        "[user]\n\tname = Agent\n\temail = agent@localhost\n",
        StandardOpenOption.APPEND);
    // With this threshold every file goes into one pack, which is much faster than loose objects.
    git.withOptions("-c", "core.bigFileThreshold=1", "-c", "core.compression=0")
        .run("add", "--all", "--force");
    git.run("commit", "--quiet", "--allow-empty", "--message", "Initial commit");
    firstCommit = git.run("rev-parse", "HEAD");
  }

  /// Keeps what a preparation added out of the agent's `git status`.
  void ignore(Collection<String> paths) throws IOException {
    var folder = Files.createDirectories(files().resolve(".git/info"));
    Files.write(folder.resolve("exclude"), paths.stream().map(path -> "/" + path).toList());
  }

  /// The files as they are now. The agent's own git state plays no part.
  Tree tree(Job job) throws IOException {
    for (var path : job.leftOut) {
      var added = files().resolve(path);
      var folder = Objects.requireNonNull(added.getParent());
      // The agent may have put a link on the way, which would lead out of the workspace.
      if (!job.base.has(path) && Files.isDirectory(folder) && folder.toRealPath().equals(folder)) {
        Scratch.delete(added);
      }
    }
    var tree = job.base.readBack(files());
    var restored = new HashMap<String, Optional<Entry>>();
    withheld.forEach(
        (path, entry) -> restored.put(path, Optional.of(tree.entry(path).orElse(entry))));
    return restored.isEmpty() ? tree : tree.with(restored);
  }

  /// Git runs confined here, since the agent may have edited the repository's settings.
  String commits(Sandbox sandbox, Confinement confinement) {
    var log =
        git()
            .program(
                List.of(
                    "log",
                    "--all",
                    "--reflog",
                    "--patch",
                    "--text",
                    "--format=fuller",
                    "--notes",
                    "--decorate",
                    "--no-ext-diff",
                    "--no-textconv",
                    "--no-show-signature",
                    "--ignore-missing",
                    "^" + firstCommit))
            .withDeadline(Duration.ofMinutes(2))
            .withOutputLimit(COMMITS_LIMIT);
    var finished = sandbox.run(log, confinement);
    if (finished.timedOut() || finished.stdout().wasCut()) {
      throw new UserError("Its commits are too large to read", "The limit is 32 MB.");
    }
    return finished.stdout().text();
  }

  /// Links and devices are passed over: they would be read with Surety's rights.
  List<String> suggestions() throws IOException {
    if (!Files.isDirectory(suggestionFolder(), LinkOption.NOFOLLOW_LINKS)) {
      return List.of();
    }
    try (var found = Files.find(suggestionFolder(), 10, (_, kind) -> kind.isRegularFile())) {
      var texts = new ArrayList<String>();
      long size = 0;
      for (var file : found.limit(MOST_SUGGESTIONS + 1).sorted().toList()) {
        size += Files.size(file);
        if (size > SUGGESTIONS_LIMIT || texts.size() == MOST_SUGGESTIONS) {
          throw new UserError(
              "Its suggestions are too large to read", "The limit is 1000 files and 16 MB.");
        }
        texts.add(new String(Files.readAllBytes(file), UTF_8));
      }
      return List.copyOf(texts);
    }
  }

  private Path suggestionFolder() {
    return outbox().resolve(CommandBackend.SUGGESTIONS);
  }

  /// Git with none of the user's settings, such as filters, templates and signing.
  private Git git() {
    var bare =
        Map.of("PATH", host.variable("PATH").orElse("/usr/bin:/bin"), "GIT_CONFIG_NOSYSTEM", "1");
    return Git.in(new Host(bare, host.clock()), files());
  }

  @Override
  public void close() {
    lease.close();
  }
}
