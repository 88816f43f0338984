package dev.surety.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Glob;
import dev.surety.config.Config;
import dev.surety.git.Commit;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// A history and a change on top of it, held in memory. What was edited since the last commit is
/// the change. The settings come from the last commit's `surety.toml`.
public final class Draft {
  /// When every change is made.
  public static final Instant NOW = Instant.parse("2026-06-01T12:00:00Z");

  private final Map<String, String> files = new HashMap<>();
  private Optional<Commit> head = Optional.empty();
  private Config config = Config.DEFAULTS;
  private String author = "dev@example.org";
  private List<Glob> scope = List.of();

  /// Starts from a commit of these files, too old to be recent work.
  public static Draft of(Map<String, String> project) {
    var draft = new Draft();
    project.forEach(draft::write);
    return draft.commit("Start the project", Duration.ofDays(100));
  }

  /// The change that turns one set of files into another.
  public static Draft of(Map<String, String> before, Map<String, String> after) {
    var draft = of(before);
    draft.files.clear();
    draft.files.putAll(after);
    return draft;
  }

  public String read(String path) {
    assertThat(files).containsKey(path);
    return files.get(path);
  }

  public Draft write(String path, String text) {
    files.put(path, text);
    return this;
  }

  public Draft append(String path, String text) {
    return write(path, files.getOrDefault(path, "") + text);
  }

  /// Replaces text, which must be in the file, wherever it occurs.
  public Draft replace(String path, String old, String replacement) {
    assertThat(read(path)).contains(old);
    return write(path, read(path).replace(old, replacement));
  }

  /// Deletes a file or a folder, which must exist.
  public Draft delete(String path) {
    assertThat(files.keySet().removeIf(file -> (file + "/").startsWith(path + "/")))
        .as("%s exists", path)
        .isTrue();
    return this;
  }

  public Draft move(String from, String to) {
    return write(to, read(from)).delete(from);
  }

  /// Sets the author of the commits and the change that follow.
  public Draft by(String email) {
    author = email;
    return this;
  }

  public Draft within(List<Glob> paths) {
    scope = paths;
    return this;
  }

  public Draft commit(String message, Duration ago) {
    head = Optional.of(ObjectStore.commit(files, head, message, author, NOW.minus(ago)));
    var settings = files.get(Config.FILE_NAME);
    var committed = Map.copyOf(files);
    config =
        (settings == null ? Config.DEFAULTS : Config.parse(settings, Config.FILE_NAME))
            .beside(path -> Optional.ofNullable(committed.get(path)));
    return this;
  }

  public Commit head() {
    return head.orElseThrow();
  }

  public Change change(String claim) {
    return new Change(head, ObjectStore.tree(files), new Claim(claim, author), NOW, config, scope);
  }

  public List<Finding> judge(String claim, Family family) {
    return Rules.check(change(claim), family);
  }
}
