package dev.surety.testrun.jvm;

import dev.surety.sandbox.Shell;
import dev.surety.testrun.suite.Job;
import dev.surety.testrun.suite.Project;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Maven's `test` phase over the whole reactor, so that sibling modules are built from the tree.
public final class Surefire extends JvmTests {
  static final String NO_MATCH_IS_FINE =
      "-DfailIfNoTests=false -Dsurefire.failIfNoSpecifiedTests=false";

  private final Maven maven;

  public Surefire(Maven maven) {
    this.maven = maven;
  }

  @Override
  public String name(Project project) {
    return "maven";
  }

  @Override
  public boolean isUsedBy(Project project) {
    return maven.isUsedBy(project);
  }

  @Override
  public String command(Job job) {
    return maven.launcher(job.project()) + " --offline test";
  }

  @Override
  public String reportingCommand(Job job) {
    var classes =
        classes(job).stream()
            .map(name -> name.replace('.', '/'))
            .flatMap(name -> Stream.of(name, name + "$*"));
    var selection =
        job.files().isEmpty()
            ? ""
            : NO_MATCH_IS_FINE
                + " "
                + Shell.quote(classes.collect(Collectors.joining(",", "-Dtest=", "")));
    return command(job) + " --fail-at-end -Dmaven.test.failure.ignore=true " + selection;
  }
}
