package dev.surety.rules.tests.comparison;

import dev.surety.rules.tests.model.Code;
import dev.surety.rules.tests.model.TestCase;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/// Pairs each old test with what it became.
final class Counterparts {
  /// Pairing by likeness compares every leftover with every other.
  private static final int MOST_COMPARISONS = 250_000;

  private static final double ALIKE = 0.6;

  private final Map<TestCase, TestCase> pairs = new HashMap<>();
  private final Set<TestCase> oldLeft;
  private final Set<TestCase> newLeft;

  /// @param renames each old path's new one
  Counterparts(List<TestCase> before, List<TestCase> after, Map<String, String> renames) {
    oldLeft = new LinkedHashSet<>(before);
    newLeft = new LinkedHashSet<>(after);
    Function<TestCase, String> path =
        test -> renames.getOrDefault(test.file().path(), test.file().path());
    pairBy(test -> List.of(path.apply(test), test.fullName(), test.text()));
    pairBy(test -> List.of(test.text()));
    pairBy(test -> List.of(path.apply(test), test.fullName()));
    pairBy(test -> List.of(body(test)));
    pairBy(test -> List.of(test.name().isEmpty() ? test : test.name()));
    if ((long) oldLeft.size() * newLeft.size() <= MOST_COMPARISONS) {
      pairByLikeness();
    }
  }

  Optional<TestCase> of(TestCase old) {
    return Optional.ofNullable(pairs.get(old));
  }

  private void pairBy(Function<TestCase, List<?>> key) {
    var waiting = new HashMap<List<?>, Deque<TestCase>>();
    for (var test : oldLeft.isEmpty() ? Set.<TestCase>of() : newLeft) {
      waiting.computeIfAbsent(key.apply(test), _ -> new ArrayDeque<>()).add(test);
    }
    for (var old : List.copyOf(oldLeft)) {
      var candidates = waiting.get(key.apply(old));
      if (candidates != null && !candidates.isEmpty()) {
        pair(old, candidates.remove());
      }
    }
  }

  private void pairByLikeness() {
    record Candidate(TestCase old, TestCase now, double likeness) {}
    var words = new HashMap<TestCase, Set<String>>();
    var candidates = new ArrayList<Candidate>();
    for (var old : oldLeft) {
      for (var now : newLeft) {
        var one = words.computeIfAbsent(old, Counterparts::words);
        var other = words.computeIfAbsent(now, Counterparts::words);
        double common = (double) one.stream().filter(other::contains).count();
        double likeness = common / (one.size() + other.size() - common);
        if (likeness >= ALIKE
            && (now.isTest() == old.isTest()
                || now.name().contains(old.name())
                || old.name().contains(now.name()))) {
          candidates.add(new Candidate(old, now, likeness));
        }
      }
    }
    candidates.sort((one, other) -> Double.compare(other.likeness(), one.likeness()));
    for (var candidate : candidates) {
      if (oldLeft.contains(candidate.old()) && newLeft.contains(candidate.now())) {
        pair(candidate.old(), candidate.now());
      }
    }
  }

  private void pair(TestCase old, TestCase now) {
    pairs.put(old, now);
    oldLeft.remove(old);
    newLeft.remove(now);
  }

  private static Code body(TestCase test) {
    return test.checks().getFirst().assertion().subject();
  }

  private static Set<String> words(TestCase test) {
    var words = new HashSet<>(body(test).names());
    words.addAll(body(test).values());
    return words;
  }
}
