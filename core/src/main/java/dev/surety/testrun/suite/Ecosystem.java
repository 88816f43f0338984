package dev.surety.testrun.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.base.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// A language's toolchain and package manager: how its packages reach the tests.
public abstract class Ecosystem {
  protected final Host host;
  private final String program;
  private final Pattern names;
  private final String[] manifests;

  /// `names` matches any of its programs in a shell line.
  protected Ecosystem(Host host, String program, String names, String... manifests) {
    this.host = host;
    this.program = program;
    this.names = Pattern.compile(names);
    this.manifests = manifests;
  }

  /// Whether the project's own folder has a manifest of this kind.
  public boolean isUsedBy(Project project) {
    return project.has(manifests);
  }

  /// Whether a shell line names one of this ecosystem's programs.
  public boolean isNamedIn(String command) {
    return names.matcher(command).find();
  }

  /// The programs that must be on the `PATH`.
  public List<String> programs(Project project) {
    return List.of(program);
  }

  /// Text that changes when the toolchain or its installed packages do.
  public abstract String identity(Project project);

  /// Whether to set up before the installed toolchain is even tried.
  public boolean prefersSetup(Project project) {
    return false;
  }

  /// The folders of packages in the user's checkout that can stand in for a set-up.
  public List<String> installedInCheckout(Project project) {
    return List.of();
  }

  /// Whether the output of a failed command shows that set-up is wanted.
  public abstract boolean missesPackages(Project project, String output);

  /// Whether the test command builds the project by itself. Such a set-up may end in a compile
  /// error, which is then the tree's fault.
  public boolean compiles() {
    return false;
  }

  /// Whether `command` would install a copy of the project's sources, good for this tree only.
  public boolean copiesSources(Project project, String command) {
    return false;
  }

  /// The folders of [Setup#files] that a change's set-up takes over from its base's, for a package
  /// manager that cannot install from its downloads alone.
  public List<String> inheritedFolders() {
    return List.of();
  }

  public abstract String setupCommand(Project project, Setup setup, Reach reach);

  /// Points the package manager at `setup`'s folders and at the user's settings.
  public abstract void equipSetup(Project project, Setup setup, Provision provision);

  /// Points the tests at the job's set-up, or else at what is installed.
  public abstract void equipRun(Job job, Provision provision);

  /// Identifies programs by where they really are and when they were installed.
  public static String fingerprint(Host host, String... programs) {
    return fingerprint(Stream.of(programs).flatMap(name -> host.find(name).stream()).toList());
  }

  public static String fingerprint(List<Path> paths) {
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
  public static String settings(Path file) {
    try {
      return Files.isRegularFile(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
    } catch (IOException _) {
      return "";
    }
  }
}
