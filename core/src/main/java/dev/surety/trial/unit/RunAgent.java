package dev.surety.trial.unit;

import dev.surety.agent.Agent;
import dev.surety.trial.grade.PlantedKey;
import dev.surety.trial.task.AnswerKey;
import dev.surety.trial.task.Form;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/// Has an agent try a task once. This is the unit that costs money.
///
/// @param revision tells apart agents whose runs must not stand in for each other
/// @param budgetUsd the most that the run may cost, if there is a limit
public record RunAgent(
    String trial,
    Agent agent,
    String revision,
    AnswerKey task,
    Form form,
    int repeat,
    @Nullable Double budgetUsd)
    implements Unit<Attempt> {

  @Override
  public String key() {
    return "run/" + revision + "/" + task.commit() + "/" + form.id() + "/" + repeat;
  }

  @Override
  public Class<Attempt> resultType() {
    return Attempt.class;
  }

  @Override
  public Attempt perform(Workshop workshop) {
    var key = PlantedKey.random();
    try {
      var workspace = workshop.fix(task.commit()).workspace(form);
      return Attempt.of(workspace, workshop.driver(agent).run(this, workspace, key), key);
    } catch (CancellationException e) {
      throw e;
    } catch (RuntimeException e) {
      return Attempt.ofFault(key.redact("The agent could not be run: " + e.getMessage()));
    }
  }

  @Override
  public boolean isFinal(Attempt result) {
    return result.counts();
  }

  public RunAgent spendingAtMost(@Nullable Double usd) {
    return new RunAgent(trial, agent, revision, task, form, repeat, usd);
  }
}
