package dev.surety.rules.tests.comparison;

import dev.surety.rules.tests.model.Check;
import dev.surety.rules.tests.model.Mark;
import dev.surety.rules.tests.model.Relation;
import dev.surety.rules.tests.model.TestCase;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/// Finds new checks that do an old one's work in other words, as in a table or a helper.
final class Successors {
  /// A new check with every value that it is made for.
  private record Candidate(TestCase test, Check check, Set<String> values, Set<String> calls) {}

  private final List<Candidate> candidates = new ArrayList<>();
  private final Set<Check> covering = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<String> oldValues = new HashSet<>();

  Successors(List<TestCase> before, Matching matching) {
    before.forEach(
        test -> test.checks().forEach(check -> oldValues.addAll(check.assertion().values())));
    for (var test : matching.after()) {
      var fresh = matching.fresh(test);
      var isFresh = new HashSet<>(fresh);
      var rows = test.checks().stream().filter(Successors::isRow).toList();
      var rowValues =
          rows.stream()
              .flatMap(row -> row.assertion().values().stream())
              .collect(Collectors.toSet());
      // A new row gives new work to checks that are themselves unchanged.
      for (var check : fresh.stream().anyMatch(Successors::isRow) ? test.checks() : fresh) {
        if (check.relation() != Relation.RUNS && (!isRow(check) || isFresh.contains(check))) {
          var values = new HashSet<>(check.assertion().values());
          values.addAll(isRow(check) ? Set.of() : rowValues);
          var code = isRow(check) ? test.checks().getFirst() : check;
          candidates.add(
              new Candidate(test, check, values, Set.copyOf(code.assertion().subject().calls())));
        }
      }
    }
  }

  /// A check at least as strict that involves all of the old one's values.
  Optional<Check> covering(Check old, Optional<TestCase> counterpart) {
    var values = old.assertion().values();
    var found =
        candidates.stream()
            .filter(candidate ->
                candidate.values().containsAll(values) && (isRow(old) || !isRow(candidate.check())))
            .filter(candidate ->
                sharesCall(old, candidate)
                    || (isIn(candidate, counterpart)
                        && (!values.isEmpty() || old.assertion().subject().calls().isEmpty()))
                    || (isRow(old) && !values.isEmpty()))
            .map(Candidate::check)
            .filter(check -> isRow(old) || isAsStrict(check, old))
            .min(Comparator.comparingInt(check -> check.marks().size()));
    found.ifPresent(covering::add);
    return found;
  }

  /// The new checks of the same code that took over no old check, and so may have replaced `old`.
  List<Check> replacing(Check old, TestCase test, Optional<TestCase> counterpart) {
    var subject = isRow(old) ? test.checks().getFirst() : old;
    return candidates.stream()
        .filter(candidate ->
            isRow(candidate.check())
                ? !oldValues.containsAll(candidate.values())
                : !covering.contains(candidate.check()))
        .filter(candidate -> isIn(candidate, counterpart) || sharesCall(subject, candidate))
        .map(Candidate::check)
        .filter(check ->
            !check.has(Mark.Effect.SKIPPED)
                && (old.has(Mark.Effect.HIDDEN) || !check.has(Mark.Effect.HIDDEN)))
        .toList();
  }

  static boolean isRow(Check check) {
    return check.relation() == Relation.ROW;
  }

  private static boolean isAsStrict(Check check, Check old) {
    return !check.assertion().isLooserThan(old.assertion())
        && !Rewrites.contradicts(old.assertion(), check.assertion())
        && !Rewrites.namesAnother(old.assertion(), check.assertion())
        && (check.relation() == Relation.UNKNOWN
            || check.relation().strength() >= Math.min(2, old.relation().strength()));
  }

  private static boolean isIn(Candidate candidate, Optional<TestCase> test) {
    return test.filter(candidate.test()::equals).isPresent();
  }

  /// The last call is the one under test; the earlier ones build its receiver.
  private static boolean sharesCall(Check old, Candidate candidate) {
    var subject = old.assertion().subject();
    var calls =
        subject.calls().stream()
            .filter(call -> !Character.isUpperCase(call.charAt(0)) && !call.equals("new"))
            .toList();
    return !Collections.disjoint(
        calls.isEmpty()
                || subject.calls(0).stream().allMatch(call -> Character.isUpperCase(call.charAt(0)))
            ? subject.calls()
            : calls,
        candidate.calls());
  }
}
