package dev.surety.testrun.jvm;

import dev.surety.base.Host;
import dev.surety.sandbox.Shell;
import dev.surety.testrun.suite.Ecosystem;
import dev.surety.testrun.suite.Job;
import dev.surety.testrun.suite.Project;
import dev.surety.testrun.suite.Provision;
import dev.surety.testrun.suite.Setup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Gradle. It must write to its home, so set-up makes one, and each run gets a throwaway view of
/// it.
public final class Gradle implements Ecosystem {
  private static final Pattern MISSING =
      Pattern.compile(
          "offline mode|Could not (resolve|GET|HEAD|install Gradle)|UnknownHostException|Plugin \\[id: .* was not found");
  private static final String RESOLVE_ONLY =
      """
      allprojects {
        tasks.withType(Test).configureEach {
          doFirst { task -> task.classpath.files; throw new StopExecutionException() }
        }
      }
      """;

  private final Host host;

  public Gradle(Host host) {
    this.host = host;
  }

  @Override
  public boolean isUsedBy(Project project) {
    return project.has(
        "build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts");
  }

  @Override
  public boolean isNamedIn(String command) {
    return Pattern.compile("\\bgradlew?\\b").matcher(command).find();
  }

  @Override
  public List<String> programs(Project project) {
    return hasWrapper(project) ? List.of("java") : List.of("java", "gradle");
  }

  @Override
  public String identity(Project project) {
    return Ecosystem.fingerprint(host, "gradle")
        + Ecosystem.fingerprint(Jdks.choose(host, project).stream().toList());
  }

  /// In an empty home, every run would first generate Gradle's own jars and compile the scripts.
  @Override
  public boolean prefersSetup(Project project) {
    return true;
  }

  @Override
  public boolean missesPackages(Project project, String output) {
    return MISSING.matcher(output).find();
  }

  @Override
  public boolean compiles() {
    return true;
  }

  @Override
  public String setupCommand(Project project, Setup setup) {
    var script = Shell.quote(setup.files().resolve("resolve.gradle"));
    return "echo %s >%s && %s test --continue --init-script %s"
        .formatted(Shell.quote(RESOLVE_ONLY), script, launcher(project, true), script);
  }

  /// The user's settings are linked in for the set-up only. Its daemon's log repeats the variables.
  @Override
  public void equipSetup(Project project, Setup setup, Provision provision) {
    var home = setup.downloads().resolve("gradle");
    var settings =
        Stream.of("gradle.properties", "init.gradle", "init.d").map(usersHome()::resolve).toList();
    provision.lendSettings(settings.stream().map(Path::toString).toArray(String[]::new));
    provision.lendVariables("GRADLE_OPTS|ORG_GRADLE_PROJECT_.*|JAVA_TOOL_OPTIONS");
    equip(project, home, provision);
    var forget =
        "cd " + Shell.quote(home) + " && rm -rf daemon gradle.properties init.gradle init.d";
    provision.runFirst(
        "mkdir -p " + Shell.quote(home) + " && trap " + Shell.quote(forget) + " EXIT");
    settings.stream()
        .filter(Files::exists)
        .forEach(path -> provision.runFirst(Shell.line(List.of("ln", "-s", path, home))));
  }

  @Override
  public void equipRun(Job job, Provision provision) {
    var home = job.scratch().resolve("gradle");
    equip(job.project(), home, provision);
    job.setup()
        .ifPresentOrElse(
            setup -> provision.layer(setup.downloads().resolve("gradle"), home),
            () -> provision.layer(usersHome().resolve("wrapper"), home.resolve("wrapper")));
  }

  /// The wrapper, unless its download failed and an installed Gradle can stand in.
  String launcher(Project project, boolean isSetUp) {
    boolean wrapper = hasWrapper(project) && (isSetUp || host.find("gradle").isEmpty());
    return (wrapper ? "bash ./gradlew" : "gradle")
        + " --no-daemon --no-build-cache --no-configuration-cache --console=plain";
  }

  private void equip(Project project, Path home, Provision provision) {
    Jdks.equip(host, project, provision);
    provision.set("GRADLE_USER_HOME", home);
    var downloaded = usersHome().resolve("caches/modules-2");
    if (Files.isDirectory(downloaded)) {
      provision.read(downloaded);
      provision.set("GRADLE_RO_DEP_CACHE", usersHome().resolve("caches"));
    }
  }

  private Path usersHome() {
    return host.variable("GRADLE_USER_HOME")
        .map(Path::of)
        .orElseGet(() -> Jdks.inHome(host, ".gradle"));
  }

  private static boolean hasWrapper(Project project) {
    return project.has("gradlew") && project.has("gradle/wrapper/gradle-wrapper.jar");
  }
}
