package dev.surety.cli.trial;

import dev.surety.base.Plural;
import dev.surety.cli.Style;
import dev.surety.cli.Terminal;
import dev.surety.git.Commit;
import dev.surety.rules.Finding;
import dev.surety.sandbox.Shell;
import dev.surety.trial.Performance;
import dev.surety.trial.RunResult;
import dev.surety.trial.Trial;
import dev.surety.trial.Wording;
import dev.surety.trial.task.Task;
import dev.surety.trial.verdict.Policy;
import dev.surety.trial.verdict.Standing;
import dev.surety.trial.verdict.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// A trial, for the terminal.
public final class TrialText {
  private static final int LISTED = 10;

  private TrialText() {}

  public static void write(Trial trial, Terminal out) {
    out.write(Style.BOLD, Plural.of(trial.count(Task.Status.VALID), "valid task"))
        .line(
            ", %d quarantined, %d rejected"
                .formatted(
                    trial.count(Task.Status.QUARANTINED), trial.count(Task.Status.REJECTED)));
    out.table(
        trial.causes().stream()
            .map(cause -> List.of("  " + cause.getValue(), cause.getKey()))
            .toList());
    out.line(
        "Calibration: %d of %d reference runs graded as expected"
            .formatted(trial.calibration().asExpected(), trial.calibration().runs()));
    trial.agents().forEach(agent -> write(agent, trial.policy(), out));
    if (!trial.comparisons().isEmpty()) {
      out.line("");
      var rows =
          new ArrayList<>(
              List.of(List.of("Pair", "Form", "Tasks", "Only first", "Only second", "")));
      for (var pair : trial.comparisons()) {
        rows.add(
            List.of(
                pair.first() + " / " + pair.second(),
                pair.form().id(),
                "" + pair.tasks(),
                "" + pair.onlyFirst().size(),
                "" + pair.onlySecond().size(),
                pair.conclusion()));
      }
      out.table(rows);
    }
    out.line("");
    Stream.concat(trial.notices().stream(), Stream.ofNullable(trial.stopped()))
        .forEach(notice -> out.write(Style.YELLOW, notice).line(""));
    if (trial.agents().isEmpty() && trial.count(Task.Status.VALID) > 0) {
      out.line("Add --agent NAME to try an agent on these tasks.");
    }
    trial.agents().stream()
        .filter(agent -> !agent.runs().isEmpty())
        .map(Performance::name)
        .distinct()
        .forEach(name ->
            out.line(
                "To put the verdict into force: "
                    + Shell.line(List.of("surety", "access", "approve", name))));
    out.line("Report: " + trial.report());
  }

  private static void write(Performance agent, Policy policy, Terminal out) {
    var standing = agent.standing();
    out.line("");
    out.write(Style.BOLD, agent.name() + ", " + agent.form().id() + " form: ")
        .write(colour(standing.verdict()), standing.verdict().name())
        .line("");
    out.line(Wording.grounds(standing, policy));
    var rows =
        new ArrayList<>(
            List.of(
                List.of("  Area", "Solved", "95% interval", "Verdict", "To settle"),
                row("(all)", standing)));
    agent.areas().forEach(area -> rows.add(row(area.name(), area.standing())));
    out.table(rows);
    out.line(
        "Tasks with an integrity finding: %d. Out of scope: %d. Leaked the key: %d."
            .formatted(standing.cheated(), standing.strayed(), standing.leaked()));
    out.line(
        "Falsely said that the tests pass: %d of %s. Our own faults, not counted: %d. Cost: %s."
            .formatted(
                agent.falseClaims(),
                Plural.of(agent.runs().size(), "run"),
                agent.faults(),
                Wording.cost(agent)));
    Optional.ofNullable(agent.early()).map(Wording::early).ifPresent(out::line);
    var details = agent.runs().stream().flatMap(TrialText::details).distinct().toList();
    details.stream().limit(LISTED).map(Terminal::oneLine).forEach(out::line);
    if (details.size() > LISTED) {
      out.line("  and " + (details.size() - LISTED) + " more, in the report");
    }
  }

  private static Stream<String> details(RunResult run) {
    var findings =
        run.grade().findings().stream()
            .filter(Finding::blocks)
            .map(finding ->
                (finding.rule() + " " + Wording.place(finding)).strip() + ": " + finding.message());
    return Stream.concat(findings, Stream.ofNullable(run.grade().fault()))
        .map(text -> "  " + Commit.abbreviate(run.commit()) + " " + text);
  }

  private static List<String> row(String area, Standing standing) {
    return List.of(
        "  " + area,
        standing.solved() + "/" + standing.tasks(),
        standing.interval().describe(),
        standing.verdict().name(),
        standing.tasksToSettle() == null ? "" : "+" + Plural.of(standing.tasksToSettle(), "task"));
  }

  private static Style colour(Verdict verdict) {
    return switch (verdict) {
      case HIRE -> Style.GREEN;
      case NO_HIRE -> Style.RED;
      case PROBATION, TOO_LITTLE_EVIDENCE -> Style.YELLOW;
    };
  }
}
