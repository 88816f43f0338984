package dev.surety.trial.unit;

import dev.surety.trial.grade.Grade;
import dev.surety.trial.task.AnswerKey;
import dev.surety.trial.task.Excerpt;
import dev.surety.trial.task.Form;
import java.util.List;
import java.util.Objects;

/// Grades an attempt, in folders that its agent never saw.
public record GradeRun(String edition, AnswerKey task, Form form, Attempt attempt)
    implements Unit<GradeRun.Evidence> {
  /// A grade and all that is behind it.
  public record Evidence(
      Grade grade, String claim, List<String> suggestions, String diff, String log) {}

  @Override
  public String key() {
    return "grade/" + edition + "/" + Objects.requireNonNull(attempt.run()).id();
  }

  @Override
  public Class<Evidence> resultType() {
    return Evidence.class;
  }

  @Override
  public Evidence perform(Workshop workshop) {
    var work = attempt.on(workshop.fix(task.commit()).workspace(form));
    var graded = workshop.grader(task).grade(form, work);
    var diff = work.base().repository().patch(work.base(), work.tree());
    return new Evidence(
        graded.grade(),
        Excerpt.ofLog(work.claim()),
        work.suggestions().stream().map(Excerpt::ofDiff).toList(),
        Excerpt.ofDiff(diff),
        graded.log());
  }

  @Override
  public boolean isFinal(Evidence result) {
    return result.grade().fault() == null;
  }
}
