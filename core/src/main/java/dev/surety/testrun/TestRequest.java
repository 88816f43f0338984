package dev.surety.testrun;

import dev.surety.git.Tree;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/// Which tests to run, on which tree.
///
/// @param files absent for all tests
/// @param attempt each number has its own hash seed and its own place in the cache
public record TestRequest(Tree tree, Optional<List<String>> files, int attempt, boolean usesCache) {
  public static TestRequest all(Tree tree) {
    return new TestRequest(tree, Optional.empty(), 0, true);
  }

  public static TestRequest of(Tree tree, Collection<String> files) {
    return new TestRequest(tree, Optional.of(files.stream().distinct().sorted().toList()), 0, true);
  }

  public TestRequest withAttempt(int number) {
    return new TestRequest(tree, files, number, usesCache);
  }

  /// Neither reads nor writes cached results.
  public TestRequest uncached() {
    return new TestRequest(tree, files, attempt, false);
  }
}
