package dev.surety.testrun.node;

import dev.surety.base.Resources;
import dev.surety.sandbox.Shell;
import dev.surety.testrun.Status;
import dev.surety.testrun.TestResult;
import dev.surety.testrun.suite.Job;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/// `node --test`, through a reporter of our own: Node's JUnit report leaves out the files.
final class NodeTest implements ScriptRunner {
  @Override
  public String name() {
    return "node:test";
  }

  @Override
  public String invocation() {
    return "node --test";
  }

  @Override
  public boolean isStartedBy(String word) {
    return word.equals("--test");
  }

  @Override
  public boolean isUsedBy(Manifest manifest) {
    var project = manifest.project();
    return project
        .paths()
        .filter(JavaScriptTests::isTest)
        .limit(20)
        .anyMatch(file -> project.text(file).contains("node:test"));
  }

  @Override
  public String reportingOptions(Job job) {
    var reporter = job.write("reporter.mjs", Resources.text(NodeTest.class, "reporter.mjs"));
    return Shell.line(
        List.of(
            "--test-reporter=spec",
            "--test-reporter-destination=stdout",
            "--test-reporter=" + reporter,
            "--test-reporter-destination=" + job.report()));
  }

  @Override
  public Optional<List<TestResult>> results(Job job) {
    // The reporter's first line is empty of tests, and shows that it started.
    var lines = job.readJsonLines(job.report()).toList();
    return lines.isEmpty()
        ? Optional.empty()
        : Optional.of(lines.stream().flatMap(test -> read(job, test).stream()).toList());
  }

  private static Optional<TestResult> read(Job job, JsonNode test) {
    var path = test.path("file").asString("");
    var file = path.isEmpty() ? "" : job.located(path);
    var name = test.path("name").asString("");
    var message = test.path("message").asString("");
    var status =
        switch (test.path("status").asString("")) {
          case "passed" -> Status.PASSED;
          case "skipped" -> Status.SKIPPED;
          default -> Status.FAILED;
        };
    if (!test.has("name")) {
      return Optional.empty();
    }
    // Node reports a file as a test when the file itself fails, or holds no test.
    if (job.located(name).equals(file)) {
      return Optional.of(
          status == Status.FAILED
              ? TestResult.loadError(file, message)
              : new TestResult(file, file, file, status, ""));
    }
    return Optional.of(TestResult.of(file, name, status, message));
  }
}
