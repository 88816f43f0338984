package dev.surety.verify.execution;

import dev.surety.git.Tree;
import dev.surety.testrun.Status;
import dev.surety.testrun.TestRequest;
import dev.surety.testrun.TestResult;
import dev.surety.testrun.TestRun;
import dev.surety.testrun.TestRunner;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/// The test runs on one change. Each is made when first asked for, and once.
final class Runs {
  private static final int RETRIES = 2;
  private static final Pattern ENVIRONMENT =
      Pattern.compile(
          "(?i)No module named|Cannot find (module|package) '[^./]|command not found|executable file not found|Cannot run program|spawn \\S+ ENOENT|Connection ?refused|ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UnknownHost|name resolution|Name or service not known|no such host|Network is unreachable|Read-only file system|Docker environment|environment variable|KeyError: '[A-Z_]{4,}'|No such file or directory: '(/(?!tmp)|[\\w-]+')");

  private final TestRunner runner;
  private final Map<List<?>, TestRun> made = new HashMap<>();

  Runs(TestRunner runner) {
    this.runner = runner;
  }

  TestRun on(Tree tree) {
    return attempt(tree, 0);
  }

  /// Whether a test's result changes from one run of the same tree to the next.
  boolean isFlaky(Tree tree, String id) {
    return IntStream.rangeClosed(1, RETRIES)
        .mapToObj(number -> attempt(tree, number))
        .anyMatch(retry ->
            !retry.timedOut()
                && retry.environmentError().isEmpty()
                && !retry.status(id).equals(on(tree).status(id)));
  }

  boolean passes(Tree tree, String id) {
    return on(tree).status(id).filter(Status.PASSED::equals).isPresent();
  }

  Optional<TestResult> failure(Tree tree, String id) {
    return Optional.ofNullable(on(tree).tests().get(id)).filter(TestResult::wentWrong);
  }

  /// Whether a failure speaks of a missing package, program, service or variable.
  static boolean wantsEnvironment(TestResult failure) {
    return ENVIRONMENT.matcher(failure.message()).find();
  }

  private TestRun attempt(Tree tree, int number) {
    return made.computeIfAbsent(
        List.of(tree.id(), number), _ -> runner.run(TestRequest.all(tree).withAttempt(number)));
  }
}
