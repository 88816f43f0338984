package dev.surety.testrun.jvm;

import dev.surety.base.Host;
import dev.surety.sandbox.Shell;
import dev.surety.testrun.suite.Job;
import dev.surety.testrun.suite.Project;
import dev.surety.testrun.suite.Provision;
import dev.surety.testrun.suite.Reach;
import dev.surety.testrun.suite.Setup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/// Gradle. It must write to its home, so set-up makes one, and each run gets a throwaway view of
/// it.
public final class Gradle extends JvmBuild {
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

  public Gradle(Host host) {
    super(
        host,
        "gradle",
        "build.gradle",
        "build.gradle.kts",
        "settings.gradle",
        "settings.gradle.kts");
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
  public String setupCommand(Project project, Setup setup, Reach reach) {
    var script = Shell.quote(setup.files().resolve("resolve.gradle"));
    return "echo %s >%s && %s test --continue --init-script %s"
            .formatted(Shell.quote(RESOLVE_ONLY), script, launcher(project, true), script)
        + (reach == Reach.OFFLINE ? " --offline" : "");
  }

  /// The user's settings are linked in for the set-up only. Its daemon's log repeats the variables.
  @Override
  public void equipSetup(Project project, Setup setup, Provision provision) {
    var home = setup.downloads().resolve("gradle");
    equip(project, home, provision);
    provision.lendVariables("GRADLE_OPTS|JAVA_TOOL_OPTIONS");
    // A property of any name may be a password.
    if (provision.reach() == Reach.TRUSTED) {
      provision.lendVariables("ORG_GRADLE_PROJECT_.*");
      provision.linkSettings(home, usersHome(), "gradle.properties", "init.gradle", "init.d");
    } else {
      provision.linkSettings(home, usersHome(), "init.gradle");
    }
    provision.deleteAfterwards(home.resolve("daemon"));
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
    boolean wrapper = usesWrapper(project) && (isSetUp || host.find("gradle").isEmpty());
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

  @Override
  boolean usesWrapper(Project project) {
    return project.has("gradlew") && project.has("gradle/wrapper/gradle-wrapper.jar");
  }
}
