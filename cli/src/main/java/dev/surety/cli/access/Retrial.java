package dev.surety.cli.access;

import dev.surety.access.Grant;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.forge.Request;
import dev.surety.git.Commit;
import dev.surety.git.Repository;
import dev.surety.trial.task.Form;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// `surety trial --stale`: the agents edited since their verdicts, and the tasks that they had.
///
/// @param stale not empty
public record Retrial(List<Grant> stale) {
  public static final Flag STALE =
      Flag.toggle(
          "stale",
          "Try again just the agents that were edited since their verdicts were approved, on the same tasks.");

  /// `only` narrows the agents, unless it is empty.
  public static Optional<Retrial> find(Invocation call, List<String> only) {

    var stale =
        Subject.permissions(call).stale().stream()
            .filter(grant -> only.isEmpty() || only.contains(grant.agent()))
            .toList();
    return stale.isEmpty() ? Optional.empty() : Optional.of(new Retrial(stale));
  }

  public static Exit reportNone(Invocation call) {
    call.print(
        Map.of("tasks", List.of(), "agents", List.of()), out -> out.line("No verdict is stale."));
    return Exit.OK;
  }

  public List<String> agents() {
    return stale.stream().map(Grant::agent).toList();
  }

  /// Those of the newest of their trials, whose ids begin with the time.
  public Grant.Tasks tasks() {
    return stale.stream().max(Comparator.comparing(Grant::trial)).orElseThrow().tasks();
  }

  /// The commit that those tasks were mined from, unless history was rewritten since.
  public Optional<Commit> head(Repository repository) {
    return Optional.of(tasks().head()).filter(Request::isCommitId).flatMap(repository::findCommit);
  }

  public Optional<Duration> window(Repository repository) {
    return head(repository).map(head -> Duration.between(tasks().since(), head.time()));
  }

  /// Every form that any of them was tried in, so that none is judged by an easier one than before.
  public List<Form> forms() {
    return stale.stream()
        .flatMap(grant -> grant.tasks().forms().stream())
        .distinct()
        .sorted()
        .toList();
  }
}
