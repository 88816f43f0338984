package dev.surety.testrun.node;

import dev.surety.sandbox.Shell;
import dev.surety.testrun.TestResult;
import dev.surety.testrun.suite.Job;
import java.util.List;
import java.util.Optional;

/// A JavaScript test runner, as one package uses it.
interface ScriptRunner {
  String name();

  /// The words that start it when no script does.
  String invocation();

  /// Matches the word of a script after which its options go.
  boolean isStartedBy(String word);

  /// Whether the package uses it although no script says so.
  boolean isUsedBy(Manifest manifest);

  String reportingOptions(Job job);

  default String selection(Job job) {
    return Shell.line(job.files().stream().map(file -> "./" + file).toList());
  }

  Optional<List<TestResult>> results(Job job);
}
