package dev.surety.testrun;

/// How a test ended, from best to worst. A test that did not run has no status.
public enum Status {
  PASSED,
  /// Also an expected failure, and a test marked as still to do.
  SKIPPED,
  FAILED,
  /// Not a test but a file or module whose tests could not be compiled or imported.
  LOAD_ERROR
}
