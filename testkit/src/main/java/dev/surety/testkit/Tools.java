package dev.surety.testkit;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/// The real tools that some tests need. `bin/install-test-tools` installs them.
public final class Tools {
  private Tools() {}

  /// Where `bin/install-test-tools` puts what it does not get from the system's packages.
  public static Path folder() {
    var cache = System.getenv().getOrDefault("XDG_CACHE_HOME", System.getenv("HOME") + "/.cache");
    return Path.of(System.getenv().getOrDefault("SURETY_TEST_TOOLS", cache + "/surety-test-tools"));
  }

  /// The `PATH` for tests: the installed tools first.
  public static String path() {
    return folder().resolve("bin") + ":" + System.getenv("PATH");
  }

  /// Finds a program, or skips the test. `bin/check` lists such skips, and CI fails on them.
  public static Path require(String program) {
    return Stream.of(path().split(":", -1))
        .map(entry -> Path.of(entry, program))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseGet(() -> Assumptions.abort("needs " + program));
  }

  /// Finds a file or folder below [#folder], or skips the test.
  public static Path requireInstalled(String path) {
    Assumptions.assumeTrue(Files.exists(folder().resolve(path)), "needs " + path);
    return folder().resolve(path);
  }
}
