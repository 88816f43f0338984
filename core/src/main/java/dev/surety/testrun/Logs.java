package dev.surety.testrun;

import java.util.regex.Pattern;

/// Picks the telling line out of a tool's output.
public final class Logs {
  private static final Pattern ERROR =
      Pattern.compile(
          "(?i)^\\W*(npm )?(err(or)?|fatal)\\b(?! code)|^E +\\S|ERR_|not found|No module named|Could not ");

  /// Warnings, and Maven's summary of which modules failed.
  private static final Pattern NOT_A_CAUSE =
      Pattern.compile("(?i)^\\W*(npm )?warn|BUILD FAILURE$|\\.\\. FAILURE \\[");

  private static final Pattern COMPILE_ERROR =
      Pattern.compile("COMPILATION ERROR|Compilation (failure|failed|error)|could not compile");

  private Logs() {}

  static boolean showsCompileError(String log) {
    return COMPILE_ERROR.matcher(log).find();
  }

  /// The first line that reads like an error, or else the last line.
  public static String cause(String log, int exitCode) {
    var lines =
        log.lines().map(String::strip).filter(line -> line.length() > "[ERROR]".length()).toList();
    var line =
        lines.stream()
            .filter(ERROR.asPredicate().and(NOT_A_CAUSE.asPredicate().negate()))
            .findFirst()
            .orElse(lines.isEmpty() ? "exit status " + exitCode : lines.getLast());
    return line.substring(0, Math.min(line.length(), 400));
  }
}
