package dev.surety.trial.task;

import dev.surety.base.FileRole;
import java.util.Set;
import java.util.regex.Pattern;

/// What a changed file is to a trial.
public enum Part {
  /// The work itself: the only part of an agent's change that the hidden tests run on.
  FIX,
  TESTS,
  /// What decides how tests are run and reported: runner settings, hooks and launch scripts.
  HARNESS,
  /// Manifests and locks.
  DEPENDENCIES,
  PIPELINE;

  /// Files that a runner or a build tool loads by itself, or that would stand in for the runner.
  private static final Pattern HOOK =
      Pattern.compile(
          "^(src/)?(_?pytest|pluggy|unittest|sitecustomize|usercustomize)(\\.py$|/)|\\.(dist|egg)-info/|(^|/)node_modules/"
              + "|(^|/)(\\.mvn|\\.cargo|buildSrc|gradle/wrapper)/|(^|/)(mvnw|gradlew|\\.npmrc|\\.pnpmfile\\.cjs|\\.babelrc|(babel|vite)\\.config\\.\\w+)$"
              + "|META-INF/services/org\\.(junit|testng)\\.|^surety\\.toml$");

  /// A script among the words of the configured test command is harness too.
  static Part of(String path, Set<String> commandWords) {
    if (HOOK.matcher(path).find() || commandWords.contains(path)) {
      return HARNESS;
    }
    return switch (FileRole.of(path)) {
      case TEST -> TESTS;
      case TEST_SETTINGS -> HARNESS;
      case MANIFEST, LOCK -> DEPENDENCIES;
      case CI -> PIPELINE;
      case SOURCE, GENERATED, DOCS -> FIX;
    };
  }
}
