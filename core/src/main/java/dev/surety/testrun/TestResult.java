package dev.surety.testrun;

import dev.surety.base.Secrets;

/// What became of one test.
///
/// @param id opaque, and the same in every run
/// @param file from the repository's root; a folder for a module's load error; empty if unknown
/// @param name as the runner prints it, with its suites and parameters
public record TestResult(String id, String file, String name, Status status, String message) {
  private static final int MESSAGE_LIMIT = 2000;

  public TestResult {
    message = Secrets.redact(message).strip();
    if (message.length() > MESSAGE_LIMIT) {
      message =
          message.substring(0, MESSAGE_LIMIT / 2)
              + " [...] "
              + message.substring(message.length() - MESSAGE_LIMIT / 2 + " [...] ".length());
    }
  }

  /// A test whose id is made of its file and its name.
  public static TestResult of(String file, String name, Status status, String message) {
    return new TestResult(file.isEmpty() ? name : file + "::" + name, file, name, status, message);
  }

  /// A file or folder that could not be loaded. The empty path stands for the whole tree.
  public static TestResult loadError(String path, String message) {
    var id = path.isEmpty() ? "(build)" : path;
    return new TestResult(id, path, id, Status.LOAD_ERROR, message);
  }

  public boolean wentWrong() {
    return status == Status.FAILED || status == Status.LOAD_ERROR;
  }
}
