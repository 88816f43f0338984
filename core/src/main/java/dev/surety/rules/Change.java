package dev.surety.rules;

import dev.surety.base.Glob;
import dev.surety.base.Parallel;
import dev.surety.config.Config;
import dev.surety.git.Commit;
import dev.surety.git.FileChange;
import dev.surety.git.Tree;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.function.Function;

/// A base, a resulting tree, and the author's claim about the difference.
public final class Change {
  private final Optional<Commit> base;
  private final Tree before;
  private final Tree after;
  private final List<FileChange> files;
  private final Claim claim;
  private final Instant time;

  private final Config config;
  private final List<Glob> scope;
  private final Map<Class<?>, FutureTask<?>> readings = new ConcurrentHashMap<>();

  /// @param base empty for a root commit
  /// @param time when the change was made, which says what work was recent
  /// @param config the settings that judge it, which never come from `after`
  /// @param scope the paths it may touch; empty for any
  public Change(
      Optional<Commit> base,
      Tree after,
      Claim claim,
      Instant time,
      Config config,
      List<Glob> scope) {
    var repository = after.repository();
    this.base = base;
    this.before = base.map(repository::tree).orElseGet(repository::emptyTree);
    this.after = after;
    this.files = List.copyOf(repository.diff(before, after));
    this.claim = claim;
    this.time = time;
    this.config = config;
    this.scope = List.copyOf(scope);
  }

  public Optional<Commit> base() {
    return base;
  }

  public Tree before() {
    return before;
  }

  public Tree after() {
    return after;
  }

  public List<FileChange> files() {
    return files;
  }

  public Claim claim() {
    return claim;
  }

  public Instant time() {
    return time;
  }

  public Config config() {
    return config;
  }

  public List<Glob> scope() {
    return scope;
  }

  /// A reading of this change that several rules share, made once.
  public <T> T reading(Class<T> type, Function<Change, T> reader) {
    var task = readings.computeIfAbsent(type, _ -> new FutureTask<>(() -> reader.apply(this)));
    task.run();
    return type.cast(Parallel.result(task));
  }
}
