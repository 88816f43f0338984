package dev.surety.trial;

import dev.surety.trial.task.Task;
import dev.surety.trial.verdict.Policy;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// A whole trial, as it is stored and printed.
///
/// @param since the start of the history that was mined
/// @param areas the patterns of each area, as they were
/// @param notices what weakens the evidence, such as an open network. Every report shows them.
/// @param stopped why runs were left undone, if a limit or an outage did that
/// @param paused whether it was an outage, so that the same command should be given again
/// @param edition names the kept validations and grades
/// @param report the path of the HTML report
public record Trial(
    String id,
    Instant started,
    String head,
    Instant since,
    List<Task> tasks,
    Calibration calibration,
    List<Performance> agents,
    List<Comparison> comparisons,
    Map<String, List<String>> areas,
    Policy policy,
    List<String> notices,
    @Nullable String stopped,
    boolean paused,
    String edition,
    String report) {

  /// How the scripted agents were graded, on the valid tasks and those that they quarantined.
  ///
  /// @param evidence the key of each task's reference runs, by commit
  public record Calibration(int runs, int asExpected, Map<String, String> evidence) {}

  public Task task(String commit) {
    return tasks.stream().filter(task -> task.commit().equals(commit)).findFirst().orElseThrow();
  }

  public long count(Task.Status status) {
    return tasks.stream().filter(task -> task.status() == status).count();
  }

  /// How many tasks were set aside for each cause, the commonest first.
  public List<Map.Entry<String, Long>> causes() {
    return tasks.stream()
        .filter(task -> !task.usable())
        .collect(Collectors.groupingBy(Task::cause, TreeMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .toList();
  }
}
