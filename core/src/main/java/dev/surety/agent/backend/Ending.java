package dev.surety.agent.backend;

import dev.surety.agent.Outcome;
import java.util.regex.Pattern;

/// How a back end's output says that a run ended.
///
/// @param parsed whether the output had the expected shape
public record Ending(Outcome outcome, String detail, boolean parsed) {
  static final Ending FINISHED = new Ending(Outcome.FINISHED, "", true);

  private static final Pattern CONTEXT =
      pattern(
          "prompt is too long|context (window|length)|context_length|input token count.*exceeds");
  private static final Pattern QUOTA =
      pattern(
          "quota exceeded|exceeded your (current )?quota|insufficient.(quota|credit|balance)|credit balance"
              + "|exhausted your|usage.limit|(hit|reached) your.{0,30} limit|out of (credits|extra usage)"
              + "|spend(ing)? (cap|limit)");
  private static final Pattern CREDENTIALS =
      pattern(
          "api.?key|not logged in|(log|sign) ?in again|unauthori[sz]ed|unauthenticated|authenticat"
              + "|authorization|invalid_grant|token.{0,30}(expired|revoked|refreshed)|(invalid|set an) auth method"
              + "|missing environment variable");
  private static final Pattern PASSING =
      pattern(
          "high demand|at capacity|overloaded|rate.limit|too many requests|connection (failed|refused|error|reset)"
              + "|(cannot|unable to) connect|fetch failed|stream disconnected|timed out|error sending request"
              + "|waiting for network|network allowlist|\\bE(CONN\\w+|NOTFOUND|AI_AGAIN|TIMEDOUT|NETUNREACH)\\b");
  private static final Pattern STATUS = pattern("(?:status:? |\"code\": ?)([45]\\d\\d)\\b");

  /// Classifies a vendor's error. `status` is its HTTP status, or 0 if only the message may tell.
  static Ending error(int status, String message) {
    var quoted = STATUS.matcher(message);
    int code = status == 0 && quoted.find() ? Integer.parseInt(quoted.group(1)) : status;
    return new Ending(classify(code, message), message, true);
  }

  /// For output that stops before the event that closes a run. Standard error may still say why.
  static Ending cutShort(int exitCode, String stderr) {
    var last = lastLine(stderr);
    var outcome = exitCode == 0 ? Outcome.FAILED : error(0, last).outcome();
    var silent = "Ended with status " + exitCode + " and no result";
    return new Ending(
        outcome, last.isEmpty() || exitCode == 0 ? silent : silent + ": " + last, false);
  }

  static String lastLine(String text) {
    var stripped = text.replaceAll("\\e\\[[\\d;]*m", "").strip();
    return stripped.substring(stripped.lastIndexOf('\n') + 1);
  }

  Ending as(Outcome other) {
    return new Ending(other, detail, parsed);
  }

  private static Outcome classify(int status, String message) {
    if (CONTEXT.matcher(message).find()) {
      return Outcome.CONTEXT;
    }
    if (status == 402 || QUOTA.matcher(message).find()) {
      return Outcome.QUOTA;
    }
    if (status == 408 || status == 429 || status >= 500 || PASSING.matcher(message).find()) {
      return Outcome.RETRY;
    }
    return status == 401 || status == 403 || CREDENTIALS.matcher(message).find()
        ? Outcome.CREDENTIALS
        : Outcome.FAILED;
  }

  private static Pattern pattern(String expression) {
    return Pattern.compile(expression, Pattern.CASE_INSENSITIVE);
  }
}
