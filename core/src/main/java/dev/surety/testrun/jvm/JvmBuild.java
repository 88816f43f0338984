package dev.surety.testrun.jvm;

import dev.surety.base.Host;
import dev.surety.testrun.suite.Ecosystem;
import dev.surety.testrun.suite.Project;
import java.util.List;

/// A tool that builds on the JVM, and that a project may bring along as a wrapper.
public abstract sealed class JvmBuild extends Ecosystem permits Maven, Gradle {
  private final String program;

  JvmBuild(Host host, String program, String... manifests) {
    super(host, program, "\\b" + program + "w?\\b", manifests);
    this.program = program;
  }

  abstract boolean usesWrapper(Project project);

  @Override
  public List<String> programs(Project project) {
    return usesWrapper(project) ? List.of("java") : List.of("java", program);
  }

  @Override
  public String identity(Project project) {
    return Ecosystem.fingerprint(host, program)
        + Ecosystem.fingerprint(Jdks.choose(host, project).stream().toList());
  }

  @Override
  public boolean compiles() {
    return true;
  }
}
