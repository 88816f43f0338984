package dev.surety.testrun.jvm;

import dev.surety.base.Host;
import dev.surety.testrun.RunnerCache;
import dev.surety.testrun.suite.Ecosystem;
import dev.surety.testrun.suite.Project;
import dev.surety.testrun.suite.Provision;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Picks the JDK that a project asks for. It is never Surety's own merely because Surety runs on
/// it.
final class Jdks {
  private static final Pattern PINNED =
      Pattern.compile("(?m)^(?:java[= ]+)?(?:[a-z][\\w]*-)?(?:1\\.)?(\\d+)");
  private static final Pattern LEAST =
      Pattern.compile(
          "(?:<(?:maven\\.compiler\\.)?(?:release|target|source)>|<java\\.version>)\\s*(?:1\\.)?(\\d+)"
              + "|(?:JavaLanguageVersion\\.of\\(|jvmToolchain\\(|JavaVersion\\.VERSION_(?:1_)?)(\\d+)");
  private static final Pattern VERSION = Pattern.compile("JAVA_VERSION=\"(?:1\\.)?(\\d+)");

  private Jdks() {}

  /// The version that the project pins, else the user's default if it is new enough, else the
  /// oldest that is. Nothing where the `PATH` should decide.
  static Optional<Path> choose(Host host, Project project) {
    var usual = host.variable("JAVA_HOME").map(Path::of).or(() -> onPath(host));
    var pin = PINNED.matcher(project.text(".java-version", ".sdkmanrc", ".tool-versions"));
    var build =
        project
            .text("pom.xml", "build.gradle", "build.gradle.kts")
            .replaceAll("(?s)<profiles>.*</profiles>", "");
    var least = LEAST.matcher(build);
    int needed =
        least.find() ? number(Objects.requireNonNullElse(least.group(1), least.group(2))) : 0;
    var installed = Stream.concat(usual.stream(), installed(host)).toList();
    int pinned = pin.find() ? number(pin.group(1)) : -1;
    return installed.stream()
        .filter(jdk -> version(jdk) == pinned)
        .findFirst()
        .or(() -> usual.filter(jdk -> version(jdk) >= needed))
        .or(() ->
            installed.stream()
                .filter(jdk -> needed > 0 && version(jdk) >= needed)
                .min(Comparator.comparingInt(Jdks::version)));
  }

  static void equip(Host host, Project project, Provision provision) {
    choose(host, project)
        .ifPresent(jdk -> {
          provision.read(jdk);
          provision.set("JAVA_HOME", jdk);
          provision.putOnPath(jdk.resolve("bin"));
        });
  }

  /// Java takes the home from the account, not from `HOME`, so either may hold the folder.
  static Path inHome(Host host, String name) {
    var own = host.home().resolve(name);
    return Files.exists(own) ? own : Path.of(System.getProperty("user.home"), name);
  }

  private static Optional<Path> onPath(Host host) {
    try {
      var javac = host.find("javac");
      return javac.isEmpty()
          ? Optional.empty()
          : Optional.of(javac.get().toRealPath().resolve("../..").normalize())
              .filter(jdk -> version(jdk) > 0);
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  private static Stream<Path> installed(Host host) {
    return Stream.of(
            "/usr/lib/jvm",
            "/Library/Java/JavaVirtualMachines",
            ".sdkman/candidates/java",
            ".jdks",
            ".gradle/jdks",
            ".asdf/installs/java")
        .flatMap(folder -> RunnerCache.children(host.home().resolve(folder)).stream())
        .flatMap(jdk -> Stream.of(jdk, jdk.resolve("Contents/Home")))
        .filter(jdk -> Files.isExecutable(jdk.resolve("bin/javac")));
  }

  private static int version(Path jdk) {
    var version = VERSION.matcher(Ecosystem.settings(jdk.resolve("release")));
    return version.find() ? number(version.group(1)) : 0;
  }

  private static int number(String digits) {
    return digits.length() > 3 ? 0 : Integer.parseInt(digits);
  }
}
