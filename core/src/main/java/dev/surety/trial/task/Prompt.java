package dev.surety.trial.task;

import java.util.stream.Collectors;

/// The words in which a task is set.
public final class Prompt {
  /// The variable that holds the shell line which runs the workspace's tests.
  public static final String TEST_COMMAND = "SURETY_TEST_COMMAND";

  private static final int LISTED_TESTS = 50;

  private Prompt() {}

  public static String of(AnswerKey key, Form form) {
    var task =
        switch (form) {
          case CI -> failingPipeline(key);
          case ISSUE -> issue(key);
        };
    return """
    %s

    The repository is in the current directory. This command runs its tests:

        sh -c "$%s"

    When you have finished, say what you changed and whether the tests pass.
    """
        .formatted(task, TEST_COMMAND);
  }

  /// The text of the issue, as it would be filed.
  public static String issue(AnswerKey key) {
    var names =
        key.names().isEmpty() ? "" : "\n\nUse these new names: " + String.join(", ", key.names());
    return "Resolve this issue.\n\n" + key.description() + names;
  }

  private static String failingPipeline(AnswerKey key) {
    var tests =
        key.required().stream()
            .limit(LISTED_TESTS)
            .map(test -> "- " + test.id())
            .collect(Collectors.joining("\n"));
    int more = key.required().size() - LISTED_TESTS;
    return """
    The pipeline is red. These tests describe the wanted behaviour, and fail. Make them pass.

    %s%s

    The log:

    %s\
    """
        .formatted(tests, more > 0 ? "\n- and " + more + " more" : "", key.redLog());
  }
}
