package dev.surety.trial;

import dev.surety.base.Plural;
import dev.surety.base.UserError;
import dev.surety.git.Commit;
import dev.surety.trial.task.Task;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/// Says why a trial found nothing to set, and what to change.
public final class NoUsableTask {
  private NoUsableTask() {}

  public static UserError explain(Trial trial) {
    var tried =
        trial.tasks().stream()
            .filter(task ->
                !task.reason().matches("(No test was|No source|First commit|Branch-sync).*"))
            .toList();
    if (tried.isEmpty()) {
      return new UserError(
          "No task is usable: of "
              + Plural.of(trial.tasks().size(), "change")
              + " in the period, none changed both code and tests",
          "Look further back with --since, such as --since 720d.");
    }
    var commonest =
        tried.stream()
            .collect(Collectors.groupingBy(Task::cause, TreeMap::new, Collectors.toList()))
            .values()
            .stream()
            .max(Comparator.comparingInt(List::size))
            .orElseThrow();
    var example = commonest.getFirst();
    return new UserError(
        "No task is usable. For %d of the %d with tests, such as %s: %s"
            .formatted(
                commonest.size(),
                tried.size(),
                Commit.abbreviate(example.commit()),
                example.reason()),
        switch (example.cause()) {
          case "Timed out" -> "Raise timeout under [test] in surety.toml.";
          case "Missing objects" -> "Fetch the whole history, with `git fetch --unshallow`.";
          case "Graded wrongly" ->
              "See the scripted agents' grades in the report, and check that [rules] in surety.toml leaves the tests and ci rules blocking.";
          case "Not set in the issue form" ->
              "Use --form ci, or set hide_unloadable under [trial] in surety.toml.";
          default ->
              "Check with `surety doctor` that the tests run, set setup and command under [test] in surety.toml, or look further back with --since.";
        });
  }
}
