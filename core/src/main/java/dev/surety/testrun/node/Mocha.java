package dev.surety.testrun.node;

import dev.surety.sandbox.Shell;
import dev.surety.testrun.Status;
import dev.surety.testrun.TestResult;
import dev.surety.testrun.suite.Job;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/// Mocha, through its JSON reporter. One file that cannot be loaded stops them all.
final class Mocha implements ScriptRunner {
  @Override
  public String name() {
    return "mocha";
  }

  @Override
  public String invocation() {
    return "mocha";
  }

  @Override
  public boolean isStartedBy(String word) {
    return word.matches("(.*/)?(_|ts-)?mocha(\\.js)?");
  }

  @Override
  public boolean isUsedBy(Manifest manifest) {
    return manifest.dependencies().containsKey("mocha")
        || manifest.project().paths().anyMatch(path -> path.startsWith(".mocharc"));
  }

  @Override
  public String reportingOptions(Job job) {
    return "--no-bail --exit --reporter json --reporter-option "
        + Shell.quote("output=" + job.report());
  }

  @Override
  public Optional<List<TestResult>> results(Job job) {
    return job.readJson(job.report())
        .map(report ->
            Stream.of(
                    read(job, report.path("passes"), Status.PASSED),
                    read(job, report.path("pending"), Status.SKIPPED),
                    read(job, report.path("failures"), Status.FAILED))
                .flatMap(Function.identity())
                .toList());
  }

  private static Stream<TestResult> read(Job job, JsonNode tests, Status status) {
    return tests
        .valueStream()
        .map(test -> {
          var file = test.path("file").asString("");
          var error = test.path("err");
          return TestResult.of(
              file.isEmpty() ? "" : job.located(file),
              test.path("fullTitle").asString(""),
              status,
              error.path("stack").asString(error.path("message").asString("")));
        });
  }
}
