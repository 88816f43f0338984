package dev.surety.testrun.jvm;

import dev.surety.sandbox.Shell;
import dev.surety.testrun.suite.Job;
import dev.surety.testrun.suite.Project;
import java.util.stream.Stream;

/// Gradle's `test` task, in every project of the build.
public final class GradleTests extends JvmTests {
  private static final String KEEP_GOING =
      """
      allprojects {
        tasks.withType(Test).configureEach {
          ignoreFailures = true
          filter.failOnNoMatchingTests = false
        }
      }
      """;

  private final Gradle gradle;

  public GradleTests(Gradle gradle) {
    this.gradle = gradle;
  }

  @Override
  public String name(Project project) {
    return "gradle";
  }

  @Override
  public boolean isUsedBy(Project project) {
    return gradle.isUsedBy(project);
  }

  @Override
  public String command(Job job) {
    return gradle.launcher(job.project(), job.setup().isPresent()) + " --offline test";
  }

  @Override
  public String reportingCommand(Job job) {
    var selection =
        classes(job).stream().flatMap(name -> Stream.of("--tests", name, "--tests", name + "$*"));
    var script = job.write("keep-going.gradle", KEEP_GOING);
    return command(job)
        + " "
        + Shell.line(selection.toList())
        + " --continue --init-script "
        + Shell.quote(script);
  }
}
