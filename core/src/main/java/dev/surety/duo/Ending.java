package dev.surety.duo;

import dev.surety.agent.Outcome;
import java.util.Set;

/// How a session ended, in a run's terms.
record Ending(Outcome outcome, String detail) {
  private static final Set<String> UNDERWAY = Set.of("created", "running", "paused");

  static boolean hasEnded(String status) {
    return !UNDERWAY.contains(status);
  }

  /// `status` is the last one seen, at the end or when time ran out.
  static Ending of(String status, Trace trace) {
    return switch (status) {
      case "finished" -> new Ending(Outcome.FINISHED, "");
      case "running" -> new Ending(Outcome.TIMEOUT, "The flow was still running");
      case "input_required", "plan_approval_required", "tool_call_approval_required" ->
          new Ending(Outcome.FAILED, "The flow stopped to wait for a person (" + status + ")");
      case "failed" ->
          trace.showsWork()
              ? new Ending(Outcome.FAILED, "The flow failed")
              : new Ending(Outcome.RETRY, "The flow's job failed before a model answered");
      case "created" -> new Ending(Outcome.RETRY, "No runner took up the flow's job");
      default -> new Ending(Outcome.RETRY, "GitLab reports the session as " + status);
    };
  }
}
