package dev.surety.trial.unit;

import dev.surety.trial.grade.Calibrator;
import dev.surety.trial.task.AnswerKey;
import dev.surety.trial.task.Form;
import java.util.List;

/// Grades all the scripted agents on a task. They are one unit because they share most test runs.
public record CalibrateTask(String edition, AnswerKey task, List<Form> forms)
    implements Unit<CalibrateTask.References> {
  public record References(List<Calibrator.Reference> runs) {}

  @Override
  public String key() {
    return "calibrate/" + edition + "/" + task.commit() + "/" + forms;
  }

  @Override
  public Class<References> resultType() {
    return References.class;
  }

  @Override
  public References perform(Workshop workshop) {
    return new References(new Calibrator(workshop.grader(task)).calibrate(forms));
  }

  @Override
  public boolean isFinal(References result) {
    return result.runs().stream().allMatch(run -> run.grade().fault() == null);
  }
}
