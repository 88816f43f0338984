package dev.surety.testrun.node;

import dev.surety.sandbox.Shell;
import dev.surety.testrun.Status;
import dev.surety.testrun.TestResult;
import dev.surety.testrun.suite.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/// Jest, through its JSON report.
final class Jest implements ScriptRunner {
  @Override
  public String name() {
    return "jest";
  }

  @Override
  public String invocation() {
    return "jest";
  }

  @Override
  public boolean isStartedBy(String word) {
    return word.matches("(.*/)?jest(\\.js)?");
  }

  @Override
  public boolean isUsedBy(Manifest manifest) {
    return manifest.dependencies().containsKey("jest")
        || manifest.json().has("jest")
        || manifest.project().paths().anyMatch(path -> path.startsWith("jest.config."));
  }

  @Override
  public String reportingOptions(Job job) {
    return "--ci --bail=0 --watchman=false --passWithNoTests --json --outputFile="
        + Shell.quote(job.report());
  }

  @Override
  public String selection(Job job) {
    return job.files().isEmpty() ? "" : "--runTestsByPath " + ScriptRunner.super.selection(job);
  }

  @Override
  public Optional<List<TestResult>> results(Job job) {
    return readReport(job);
  }

  /// Vitest writes the same format.
  static Optional<List<TestResult>> readReport(Job job) {
    return job.readJson(job.report())
        .map(report ->
            report
                .path("testResults")
                .valueStream()
                .flatMap(file -> readFile(job, file).stream())
                .toList());
  }

  private static List<TestResult> readFile(Job job, JsonNode report) {
    var file = job.located(report.path("name").asString(""));
    var results = new ArrayList<TestResult>();
    for (var test : report.path("assertionResults")) {
      var titles =
          Stream.concat(test.path("ancestorTitles").valueStream(), Stream.of(test.path("title")));
      var status =
          switch (test.path("status").asString("")) {
            case "passed" -> Status.PASSED;
            case "failed" -> Status.FAILED;
            default -> Status.SKIPPED;
          };
      results.add(
          TestResult.of(
              file,
              joined(titles, " > "),
              status,
              joined(test.path("failureMessages").valueStream(), "\n")));
    }
    if (report.path("status").asString("").equals("failed")
        && results.stream().noneMatch(TestResult::wentWrong)) {
      results.add(TestResult.loadError(file, report.path("message").asString("")));
    }
    return results;
  }

  private static String joined(Stream<JsonNode> texts, String separator) {
    return texts
        .map(text -> text.asString(""))
        .filter(text -> !text.isEmpty())
        .collect(Collectors.joining(separator));
  }
}
