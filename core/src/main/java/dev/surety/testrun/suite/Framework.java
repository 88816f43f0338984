package dev.surety.testrun.suite;

import dev.surety.process.Finished;
import dev.surety.testrun.TestResult;
import java.util.List;
import java.util.Optional;

/// A test runner: how to recognise it, start it and read its report. All of them are listed in
/// `Suites`.
public interface Framework {
  String name(Project project);

  /// Whether the runner could be told to run the file at `path`.
  boolean isTestFile(String path);

  default boolean isUsedBy(Project project) {
    return project.paths().anyMatch(this::isTestFile);
  }

  /// The shell line that a person would type to run all the tests.
  String command(Job job);

  /// The shell line that runs the job's files, goes on past failures and leaves a report.
  String reportingCommand(Job job);

  /// Nothing if no report was left.
  Optional<List<TestResult>> results(Job job, Finished finished);

  /// Whether the reporting command exits with 0 when tests fail.
  default boolean ignoresFailures() {
    return false;
  }

  /// What the command printed, for people to read.
  default String log(String output) {
    return output;
  }
}
