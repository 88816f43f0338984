package dev.surety.testrun.jvm;

import dev.surety.base.Host;
import dev.surety.testrun.suite.Ecosystem;
import dev.surety.testrun.suite.Project;
import java.util.List;
import java.util.regex.Pattern;

/// A tool that builds on the JVM, and that a project may bring along as a wrapper.
public abstract sealed class JvmBuild implements Ecosystem permits Maven, Gradle {
  final Host host;
  private final String program;

  JvmBuild(Host host, String program) {
    this.host = host;
    this.program = program;
  }

  abstract boolean usesWrapper(Project project);

  @Override
  public boolean isNamedIn(String command) {
    return Pattern.compile("\\b" + program + "w?\\b").matcher(command).find();
  }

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
