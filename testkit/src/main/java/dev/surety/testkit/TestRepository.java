package dev.surety.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// A real git repository in a test's folder, with a home of its own and a pinned identity.
public final class TestRepository {
  private final Path root;
  private final Map<String, String> environment = new HashMap<>();

  /// Creates `folder/repo` on the branch `main`, and `folder/home`.
  public TestRepository(Path folder) {
    try {
      root = Files.createDirectories(folder.resolve("repo")).toRealPath();
      environment.put(
          "HOME", Files.createDirectories(folder.resolve("home")).toRealPath().toString());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    environment.put("PATH", Tools.path());
    environment.put("LC_ALL", "C.UTF-8");
    environment.put("GIT_CONFIG_NOSYSTEM", "1");
    for (var role : List.of("AUTHOR", "COMMITTER")) {
      environment.put("GIT_" + role + "_NAME", "Dev");
      environment.put("GIT_" + role + "_EMAIL", "dev@example.org");
    }
    git("init", "--quiet", "--initial-branch=main");
  }

  public Path root() {
    return root;
  }

  /// The variables that commands in this repository get. Tests may change them.
  public Map<String, String> environment() {
    return environment;
  }

  public TestRepository write(String path, String text) {
    try {
      var file = root.resolve(path);
      Files.createDirectories(file.getParent());
      Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return this;
  }

  public String read(String path) {
    try {
      return Files.readString(root.resolve(path));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /// Replaces text that must be in the file.
  public TestRepository replace(String path, String old, String replacement) {
    assertThat(read(path)).contains(old);
    return write(path, read(path).replace(old, replacement));
  }

  public TestRepository delete(String path) {
    git("rm", "--quiet", "-rf", "--", path);
    return this;
  }

  /// Commits everything now, and returns the commit's id.
  public String commit(String message) {
    return commit(message, Duration.ZERO);
  }

  public String commit(String message, Duration ago) {
    var date = "@" + Instant.now().minus(ago).getEpochSecond() + " +0000";
    git("add", "--all");
    var dated = Map.of("GIT_AUTHOR_DATE", date, "GIT_COMMITTER_DATE", date);
    run(
            dated,
            "git",
            "commit",
            "--quiet",
            "--allow-empty",
            "--allow-empty-message",
            "--cleanup=verbatim",
            "-m",
            message)
        .check();
    return git("rev-parse", "HEAD");
  }

  /// Runs git, which must succeed, and returns its output without the surrounding space.
  public String git(String... arguments) {
    var command = Stream.concat(Stream.of("git"), Stream.of(arguments)).toArray(String[]::new);
    return run(Map.of(), command).check().out().strip();
  }

  /// Runs any program in the repository, with more variables.
  public Transcript run(Map<String, String> variables, String... command) {
    var all = new HashMap<>(environment);
    all.putAll(variables);
    return Transcript.of(root, all, command);
  }
}
