package dev.surety.testrun.node;

import dev.surety.sandbox.Shell;
import dev.surety.testrun.TestResult;
import dev.surety.testrun.suite.Job;
import java.util.List;
import java.util.Optional;

/// Vitest, through its JSON report.
final class Vitest implements ScriptRunner {
  @Override
  public String name() {
    return "vitest";
  }

  @Override
  public String invocation() {
    return "vitest";
  }

  @Override
  public boolean isStartedBy(String word) {
    return word.matches("(.*/)?vitest(\\.mjs)?");
  }

  @Override
  public boolean isUsedBy(Manifest manifest) {
    return manifest.dependencies().containsKey("vitest")
        || manifest
            .project()
            .paths()
            .anyMatch(path -> path.matches("vitest\\.(config|workspace)\\..*"));
  }

  @Override
  public String reportingOptions(Job job) {
    return "run --bail=0 --passWithNoTests --reporter=default --reporter=json --outputFile.json="
        + Shell.quote(job.report());
  }

  /// Vitest takes parts of names. A whole path is part of no other.
  @Override
  public String selection(Job job) {
    return Shell.line(job.files().stream().map(job.directory()::resolve).toList());
  }

  @Override
  public Optional<List<TestResult>> results(Job job) {
    return Jest.readReport(job);
  }
}
