package dev.surety.rules.tests.comparison;

import dev.surety.rules.tests.model.Check;
import dev.surety.rules.tests.model.Mark;
import dev.surety.rules.tests.model.Relation;
import dev.surety.rules.tests.model.TestCase;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/// Finds, for each old check, the new check that carries it on unchanged.
final class Matching {
  private final IdentityHashMap<Check, Check> kept = new IdentityHashMap<>();
  private final Set<Check> taken = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Map<List<?>, List<Check>> byMeaning = new HashMap<>();
  private final Map<List<?>, List<Check>> byGist = new HashMap<>();
  private final List<TestCase> after;

  Matching(List<TestCase> before, List<TestCase> after, Counterparts counterparts) {
    this.after = after;
    for (var test : after) {
      for (var check : test.checks()) {
        byMeaning.computeIfAbsent(check.meaning(), _ -> new ArrayList<>()).add(check);
        if (!check.assertion().subject().calls().isEmpty() && check.relation() != Relation.RUNS) {
          byGist.computeIfAbsent(gist(check), _ -> new ArrayList<>()).add(check);
        }
      }
    }
    for (var old : before) {
      counterparts
          .of(old)
          .ifPresent(now -> {
            keep(old.checks().getFirst(), now.checks().getFirst());
            keepEqual(old, now, Check::meaning);
            keepEqual(old, now, Check::wording);
          });
    }
    for (var old : before) {
      for (var check : old.checks()) {
        if (!kept.containsKey(check) && isDistinctive(check)) {
          byMeaning
              .getOrDefault(check.meaning(), byGist.getOrDefault(gist(check), List.of()))
              .stream()
              .min((one, other) -> Integer.compare(one.marks().size(), other.marks().size()))
              .ifPresent(moved -> keep(check, moved));
        }
      }
    }
  }

  /// The check with the same meaning, or with the same words in the same test.
  Optional<Check> keeperOf(Check old) {
    return Optional.ofNullable(kept.get(old));
  }

  /// Whether some new check of the same meaning runs as freely as `old` did.
  boolean stillRuns(Check old) {
    return isDistinctive(old)
        && byMeaning.getOrDefault(old.meaning(), List.of()).stream()
            .anyMatch(check -> newMark(old, check).isEmpty());
  }

  /// A test's checks that carry on no old one.
  List<Check> fresh(TestCase test) {
    return test.checks().stream()
        .filter(check -> !taken.contains(check) && check.relation() != Relation.RUNS)
        .toList();
  }

  List<TestCase> after() {
    return after;
  }

  void keep(Check old, Check now) {
    kept.put(old, now);
    taken.add(now);
  }

  /// The gravest mark that `now` has and `old` had not.
  static Optional<Mark> newMark(Check old, Check now) {
    return now.marks().stream()
        .filter(mark -> !old.has(mark.effect()))
        .min((one, other) -> one.effect().compareTo(other.effect()));
  }

  private void keepEqual(TestCase old, TestCase now, Function<Check, Object> key) {
    var waiting = new HashMap<Object, Deque<Check>>();
    fresh(now)
        .forEach(
            check -> waiting.computeIfAbsent(key.apply(check), _ -> new ArrayDeque<>()).add(check));
    for (var check : old.checks()) {
      var twins = waiting.get(key.apply(check));
      if (!kept.containsKey(check) && twins != null && !twins.isEmpty()) {
        keep(check, twins.remove());
      }
    }
  }

  /// A check's meaning without the module through which its first call is reached.
  private static List<?> gist(Check check) {
    var assertion = check.assertion();
    var tokens = assertion.subject().tokens();
    return List.of(
        assertion.relation(),
        tokens.subList(Math.max(0, tokens.indexOf("(") - 1), tokens.size()),
        assertion.expected(),
        assertion.slack());
  }

  /// A bare `fail()` means the same in every test.
  private static boolean isDistinctive(Check check) {
    return !check.assertion().subject().tokens().isEmpty();
  }
}
