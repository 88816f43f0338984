package dev.surety.ticket.evidence;

import java.util.regex.Pattern;

/// What a test runner prints when it exits with 0 although its tests were skipped or not found.
final class RunnerSummary {
  private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]*m");

  private static final Pattern NO_PASS =
      Pattern.compile(
          "(?m)^[= ]*\\d+ (skipped|xfailed)(, \\d+ (deselected|xfailed|warnings?)){0,3} in [\\d.]+s"
              + "|^Ran 0 tests in |^Ran (\\d+) tests? in \\S+\\s+OK \\(skipped=\\4\\)"
              + "|^[#ℹ] pass 0$|^ *Tests:? +\\d+ skipped(, \\d+ total| \\(\\d+\\))$|^ +0 passing \\(");

  /// Go and Cargo sum up each package or target apart, and a filter leaves most of them empty.
  private static final Pattern EMPTY_PART =
      Pattern.compile("(?m)^ok .*\\[no tests to run]$|^test result: ok\\. 0 passed;");

  private static final Pattern PASSING_PART =
      Pattern.compile("(?m)^ok {2}\\t(?!.*\\[no tests to run]$)|^test result: ok\\. [1-9]");

  private RunnerSummary() {}

  static boolean showsNoPass(String output) {
    var text = COLOUR.matcher(output).replaceAll("");
    return NO_PASS.matcher(text).find()
        || (EMPTY_PART.matcher(text).find() && !PASSING_PART.matcher(text).find());
  }
}
