package dev.surety.testrun.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.base.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/// A language's toolchain and package manager: how its packages reach the tests.
public interface Ecosystem {
  /// Whether the project's own folder has a manifest of this kind.
  boolean isUsedBy(Project project);

  /// Whether a shell line names one of this ecosystem's programs.
  boolean isNamedIn(String command);

  /// The programs that must be on the `PATH`.
  List<String> programs(Project project);

  /// Text that changes when the toolchain or its installed packages do.
  String identity(Project project);

  /// Whether to set up before the installed toolchain is even tried.
  default boolean prefersSetup(Project project) {
    return false;
  }

  /// The folders of packages in the user's checkout that can stand in for a set-up.
  default List<String> installedInCheckout(Project project) {
    return List.of();
  }

  /// Whether the output of a failed command shows that set-up is wanted.
  boolean missesPackages(Project project, String output);

  /// Whether the test command builds the project by itself. Such a set-up may end in a compile
  /// error, which is then the tree's fault.
  default boolean compiles() {
    return false;
  }

  /// Whether `command` would install a copy of the project's sources, good for this tree only.
  default boolean copiesSources(Project project, String command) {
    return false;
  }

  /// The folders of [Setup#files] that a change's set-up takes over from its base's, for a package
  /// manager that cannot install from its downloads alone.
  default List<String> inheritedFolders() {
    return List.of();
  }

  String setupCommand(Project project, Setup setup, Reach reach);

  /// Points the package manager at `setup`'s folders and at the user's settings.
  void equipSetup(Project project, Setup setup, Provision provision);

  /// Points the tests at the job's set-up, or else at what is installed.
  void equipRun(Job job, Provision provision);

  /// Identifies programs by where they really are and when they were installed.
  static String fingerprint(Host host, String... programs) {
    return fingerprint(Stream.of(programs).flatMap(name -> host.find(name).stream()).toList());
  }

  static String fingerprint(List<Path> paths) {
    var text = new StringBuilder();
    for (var path : paths) {
      try {
        text.append(path.toRealPath()).append(Files.getLastModifiedTime(path));
      } catch (IOException _) {
        text.append("absent");
      }
    }
    return text.toString();
  }

  /// The text of a file of the user's, or nothing if there is none.
  static String settings(Path file) {
    try {
      return Files.isRegularFile(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
    } catch (IOException _) {
      return "";
    }
  }
}
