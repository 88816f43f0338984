package dev.surety.web;

import dev.surety.base.Sha256;
import dev.surety.trial.Performance;
import dev.surety.trial.RunResult;
import dev.surety.trial.task.Form;

/// The ids within a trial's page. Names that users chose appear in them only as hashes.
public final class Anchors {
  private Anchors() {}

  public static String of(Performance agent) {
    return agent.form().id() + "-" + hash(agent.name());
  }

  public static String ofRuns(Performance agent) {
    return of(agent) + "-runs";
  }

  public static String of(Performance agent, String area) {
    return of(agent) + "-" + hash(area);
  }

  public static String of(Performance agent, RunResult run) {
    return ofRun(agent.name(), agent.form(), run.commit(), run.repeat());
  }

  public static String ofRun(String agent, Form form, String commit, int repeat) {
    return form.id() + "-" + hash(agent) + "-" + commit + "-" + repeat;
  }

  public static String ofTask(String commit) {
    return "task-" + commit;
  }

  private static String hash(String name) {
    return Sha256.of(name).substring(0, 8);
  }
}
