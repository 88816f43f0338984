package dev.surety.access;

import dev.surety.rules.Finding;
import dev.surety.trial.Performance;
import dev.surety.trial.Trial;
import dev.surety.trial.Trials;
import dev.surety.trial.Wording;
import dev.surety.trial.task.Form;
import dev.surety.trial.task.Task;
import dev.surety.trial.verdict.Tally;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Draws up a [Grant] from stored trials. The forms may have been run in separate trials, so a
/// later run of the easier one cannot displace the `issue` form.
record Draft(Trials trials, String agent) {
  private static final int MOST_FINDINGS = 500;

  private record Sitting(Trial trial, Performance performance) {}

  /// `ids` are newest first. The first trial that ran the agent settles which fingerprint is meant.
  Optional<Grant> from(List<String> ids) {
    var byForm = new EnumMap<Form, Sitting>(Form.class);
    for (var id : ids) {
      for (var sitting : sittings(id)) {
        var fingerprint = sitting.performance().fingerprint();
        if (byForm.values().stream()
            .allMatch(newer -> newer.performance().fingerprint().equals(fingerprint))) {
          byForm.putIfAbsent(sitting.performance().form(), sitting);
        }
      }
      if (byForm.size() == Form.values().length) {
        break;
      }
    }
    return byForm.isEmpty() ? Optional.empty() : Optional.of(grant(List.copyOf(byForm.values())));
  }

  private List<Sitting> sittings(String id) {
    return trials.find(id).stream()
        .flatMap(trial ->
            trial.agents().stream()
                .filter(one ->
                    one.name().equals(agent) && one.runs().stream().anyMatch(run -> !run.faulted()))
                .map(one -> new Sitting(trial, one)))
        .toList();
  }

  /// `sittings` has the `ci` form before the `issue` form.
  private Grant grant(List<Sitting> sittings) {
    var governing = sittings.getLast();
    var trial = governing.trial();
    var performance = governing.performance();
    var findings =
        sittings.stream()
            .map(Sitting::performance)
            .flatMap(one ->
                one.runs().stream()
                    .flatMap(run ->
                        run.grade().findings().stream()
                            .map(finding -> new Grant.Found(run.commit(), one.form(), finding))))
            .distinct()
            .sorted(Comparator.comparing(Grant.Found::finding, Finding.READING_ORDER))
            .toList();
    return new Grant(
        agent,
        performance.fingerprint(),
        performance.agent(),
        trial.id(),
        new Grant.Tasks(
            trial.head(),
            trial.since(),
            (int) trial.count(Task.Status.VALID),
            sittings.stream().map(sitting -> sitting.performance().form()).toList(),
            performance.repeats()),
        trial.policy(),
        performance.form(),
        performance.standing(),
        trial.areas().keySet().stream().map(name -> area(name, sittings)).toList(),
        sittings.size() > 1 ? sittings.getFirst().performance().standing() : null,
        findings.stream().limit(MOST_FINDINGS).toList(),
        Math.max(0, findings.size() - MOST_FINDINGS),
        toolsUsed(sittings),
        sittings.stream().flatMap(Draft::notices).distinct().toList());
  }

  /// An area in which only the `ci` form was run has that form's verdict, unless the key leaked.
  private static Grant.Area area(String name, List<Sitting> sittings) {
    var governing = sittings.getLast();
    var patterns = governing.trial().areas().getOrDefault(name, List.of());
    boolean leaked = governing.performance().standing().leaked() > 0;
    return sittings.reversed().stream()
        .limit(leaked ? 1 : sittings.size())
        .filter(sitting -> patterns.equals(sitting.trial().areas().get(name)))
        .map(Sitting::performance)
        .flatMap(one ->
            one.areas().stream()
                .filter(area ->
                    area.name().equals(name)
                        && one.runs().stream().anyMatch(run -> run.area().equals(name)))
                .map(area -> new Grant.Area(name, patterns, one.form(), area.standing(), false)))
        .findFirst()
        .orElseGet(() ->
            new Grant.Area(
                name,
                patterns,
                governing.performance().form(),
                governing.trial().policy().judge(Tally.NONE, leaked),
                false));
  }

  private static @Nullable Map<String, Long> toolsUsed(List<Sitting> sittings) {
    var reported =
        sittings.stream()
            .map(sitting -> sitting.performance().toolsUsed())
            .filter(Objects::nonNull)
            .toList();
    var calls = new TreeMap<String, Long>();
    reported.forEach(
        counts -> counts.forEach((tool, count) -> calls.merge(tool, count, Long::sum)));
    return reported.isEmpty() ? null : calls;
  }

  private static Stream<String> notices(Sitting sitting) {
    return Stream.of(
            sitting.trial().notices().stream(),
            Stream.ofNullable(sitting.trial().stopped()),
            Stream.ofNullable(sitting.performance().early()).map(Wording::early))
        .flatMap(notices -> notices);
  }
}
