package dev.surety.trial.unit;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;

/// A piece of a trial that any machine with the repository can do. It is plain data, and doing it
/// twice does no harm.
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "unit")
@JsonSubTypes({
  @JsonSubTypes.Type(ValidateTask.class),
  @JsonSubTypes.Type(CalibrateTask.class),
  @JsonSubTypes.Type(RunAgent.class),
  @JsonSubTypes.Type(GradeRun.class)
})
public sealed interface Unit<R> permits ValidateTask, CalibrateTask, RunAgent, GradeRun {
  /// Equal for units that stand in for each other, so that one result serves both.
  String key();

  Class<R> resultType();

  R perform(Workshop workshop);

  /// False for a result that came of a passing fault, and so must not be kept.
  boolean isFinal(R result);
}
