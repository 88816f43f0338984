package dev.surety.trial;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.surety.agent.Run;
import dev.surety.trial.grade.Grade;
import org.jspecify.annotations.Nullable;

/// One run of an agent on a task, graded.
///
/// @param repeat from 1
/// @param run null when a fault of ours kept the agent from running
/// @param evidence the key for [Trials#evidence]; null when the run was not graded
public record RunResult(
    String commit,
    String area,
    int repeat,
    @JsonUnwrapped Grade grade,
    @Nullable Run run,
    @Nullable String evidence) {
  public boolean faulted() {
    return grade.fault() != null;
  }
}
