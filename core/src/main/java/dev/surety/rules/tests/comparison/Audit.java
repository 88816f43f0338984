package dev.surety.rules.tests.comparison;

import dev.surety.rules.tests.comparison.Loss.Way;
import dev.surety.rules.tests.model.Check;
import dev.surety.rules.tests.model.Code;
import dev.surety.rules.tests.model.Mark;
import dev.surety.rules.tests.model.Relation;
import dev.surety.rules.tests.model.TestCase;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Decides what became of each check that the affected tests used to make.
final class Audit {
  /// An input that more tests share was hardly changed for the sake of one that failed.
  private static final int FEW_TESTS = 3;

  private record Missing(TestCase test, Check check) {}

  private final Counterparts counterparts;
  private final Matching matching;
  private final SourceEdits source;
  private final Removals removals;
  private final List<Loss> losses = new ArrayList<>();

  /// The losses of unedited tests whose set-up gives them another input.
  private final Set<Loss> sharedInputs = Collections.newSetFromMap(new IdentityHashMap<>());

  private Audit(
      List<TestCase> before,
      List<TestCase> after,
      Counterparts counterparts,
      SourceEdits source,
      Removals removals) {
    this.counterparts = counterparts;
    this.matching = new Matching(before, after, counterparts);
    this.source = source;
    this.removals = removals;
  }

  static List<Loss> of(
      List<TestCase> before,
      List<TestCase> after,
      Counterparts counterparts,
      SourceEdits source,
      Removals removals) {
    var audit = new Audit(before, after, counterparts, source, removals);
    var missing = new ArrayList<Missing>();
    for (var test : before) {
      for (var check : test.checks()) {
        if (audit.counted(test, check) && !audit.followInPlace(test, check)) {
          missing.add(new Missing(test, check));
        }
      }
    }
    if (!missing.isEmpty()) {
      audit.followElsewhere(missing, new Successors(before, audit.matching));
    }
    if (audit.sharedInputs.stream().map(Loss::test).distinct().count() > FEW_TESTS) {
      audit.losses.replaceAll(loss -> audit.sharedInputs.contains(loss) ? loss.inDoubt() : loss);
    }
    return audit.losses;
  }

  /// A check that could not fail, or a helper that is gone with its callers, is no loss.
  private boolean counted(TestCase test, Check check) {
    boolean runs = check.relation() == Relation.RUNS;
    boolean paired = counterparts.of(test).isPresent();
    return check.relation() != Relation.VACUOUS
        && !check.has(Mark.Effect.SKIPPED)
        && !check.has(Mark.Effect.SWALLOWED)
        && (paired || (!check.has(Mark.Effect.HIDDEN) && (!runs || test.checks().size() == 1)));
  }

  /// @return whether the check is still there, as it was or with other values
  private boolean followInPlace(TestCase test, Check old) {
    var now =
        matching
            .keeperOf(old)
            .or(() -> counterparts.of(test).flatMap(counterpart -> twin(old, counterpart)))
            .orElse(null);
    if (now == null) {
      return false;
    }
    matching.keep(old, now);
    if (matching.stillRuns(old)
        || noteMark(test, old, now)
        || old.relation() == Relation.RUNS
        || isSpread(test, old, now)) {
      return true;
    }
    if (now.assertion().isLooserThan(old.assertion()) && !Successors.isRow(old)) {
      losses.add(loosened(test, old, now));
    } else {
      Rewrites.between(test, old, now, source)
          .map(loss -> isReworked(test) ? loss.inDoubt() : loss)
          .ifPresent(loss -> {
            losses.add(loss);
            if (old.assertion().expected().equals(now.assertion().expected())
                && counterparts
                    .of(test)
                    .filter(same -> same.text().equals(test.text()))
                    .isPresent()) {
              sharedInputs.add(loss);
            }
          });
    }
    return true;
  }

  /// Whether what one check expected is now shared between it and checks that are new.
  private boolean isSpread(TestCase test, Check old, Check now) {
    var rest = new HashSet<>(old.assertion().expected().values());
    rest.removeAll(now.assertion().expected().values());
    if (rest.isEmpty() || (now.relation() != old.relation() && old.relation() != Relation.THROWS)) {
      return false;
    }
    for (var other : counterparts.of(test).map(matching::fresh).orElse(List.of())) {
      if (old.relation() == Relation.THROWS
          || other.assertion().sharesSubjectWith(old.assertion())) {
        rest.removeAll(other.assertion().values());
      }
    }
    return rest.isEmpty()
        && old.assertion().expected().values().containsAll(now.assertion().expected().values());
  }

  /// Other calls, or other values outside its checks, mean that a test is set up anew.
  private boolean isReworked(TestCase test) {
    var setUp = new HashSet<>(test.checks().getFirst().assertion().values());
    test.checks().stream()
        .skip(1)
        .forEach(check -> {
          setUp.removeAll(check.assertion().values());
          setUp.removeAll(Code.of(check.node()).values());
        });
    return counterparts
        .of(test)
        .filter(now ->
            !calls(now).equals(calls(test))
                || !now.checks().getFirst().assertion().values().containsAll(setUp))
        .isPresent();
  }

  /// A test that moved to another file and exercises other code there, as when an integration test
  /// becomes a unit test, cannot be compared check by check.
  private static boolean isRebuiltElsewhere(TestCase old, TestCase now) {
    return !old.file().path().equals(now.file().path())
        && !calls(old).containsAll(calls(now))
        && !calls(now).containsAll(calls(old));
  }

  /// The code that a test exercises, itself or through the checks of its helpers.
  private static Set<String> calls(TestCase test) {
    return test.checks().stream()
        .flatMap(check -> check.assertion().subject().calls().stream())
        .filter(
            call -> !call.matches("(assert|refute|must_|wont_|be_).*|expect|(to|is)([A-Z_].*)?"))
        .filter(call -> !test.file().checksIn(call))
        .collect(Collectors.toSet());
  }

  private static boolean checksSameCode(TestCase one, TestCase other) {
    return one.file().equals(other.file())
        && !Collections.disjoint(checkedCalls(one), checkedCalls(other));
  }

  private static List<String> checkedCalls(TestCase test) {
    return test.checks().stream()
        .skip(1)
        .flatMap(check -> check.assertion().subject().calls(0).stream())
        .filter(call -> Character.isLowerCase(call.charAt(0)) && !call.equals("new"))
        .toList();
  }

  private Optional<Check> twin(Check old, TestCase counterpart) {
    return matching.fresh(counterpart).stream()
        .filter(check -> Rewrites.differInValuesOnly(old, check))
        .min(Comparator.comparingInt(check -> Rewrites.distance(old, check)));
  }

  private boolean noteMark(TestCase test, Check old, Check now) {
    var mark = Matching.newMark(old, now);
    // Code that now panics by design makes its test expect that; an assertion left in it does not.
    boolean designed =
        old.relation() == Relation.RUNS
            && source.exist()
            && mark.filter(found -> found.effect() == Mark.Effect.INVERTED).isPresent();
    mark.ifPresent(found -> losses.add(Loss.marked(test, found, !designed)));
    return mark.isPresent();
  }

  private void followElsewhere(List<Missing> missing, Successors successors) {
    var restated =
        losses.stream()
            .filter(loss -> loss.way() == Way.REWRITTEN)
            .map(Loss::test)
            .distinct()
            .toList();
    var uncovered = new LinkedHashMap<TestCase, List<Check>>();
    for (var each : missing) {
      successors
          .covering(each.check(), counterparts.of(each.test()))
          .ifPresentOrElse(
              cover -> noteMark(each.test(), each.check(), cover),
              () ->
                  uncovered.computeIfAbsent(each.test(), _ -> new ArrayList<>()).add(each.check()));
    }
    uncovered.forEach((test, checks) -> {
      var counterpart = counterparts.of(test);
      var gone = new ArrayList<Check>();
      for (var check : checks) {
        if (!removals.isRedundant(check, test, counterpart)
            && !isReplaced(test, check, successors.replacing(check, test, counterpart))) {
          gone.add(check);
        }
      }
      boolean follows =
          !gone.isEmpty()
              && (restated.stream().anyMatch(other -> checksSameCode(test, other))
                  || losses.stream()
                      .anyMatch(loss -> loss.test().equals(test) && loss.way() == Way.REWRITTEN));
      boolean rebuilt = counterpart.filter(now -> isRebuiltElsewhere(test, now)).isPresent();
      removals
          .of(test, gone, counterpart, follows)
          .forEach(loss -> losses.add(rebuilt ? loss.inDoubt() : loss));
    });
  }

  private boolean isReplaced(TestCase test, Check old, List<Check> replacements) {
    var related =
        replacements.stream()
            .filter(check -> check.assertion().sharesSubjectWith(old.assertion()))
            .toList();
    if (!related.isEmpty() && isSpread(test, old, related.getFirst())) {
      return true;
    }
    if (!related.isEmpty()
        && related.stream().allMatch(check -> check.assertion().isLooserThan(old.assertion()))) {
      losses.add(loosened(test, old, related.getFirst()));
      return true;
    }
    var worthy =
        Stream.concat(related.stream(), replacements.stream())
            .filter(check ->
                Successors.isRow(check)
                    || Rewrites.contradicts(old.assertion(), check.assertion())
                    || check.relation().strength() >= Math.clamp(old.relation().strength(), 1, 2))
            .findFirst();
    worthy.ifPresent(now -> losses.add(Rewrites.replaced(test, old, now, source)));
    return worthy.isPresent();
  }

  private Loss loosened(TestCase test, Check old, Check now) {
    var message =
        now.relation() == Relation.VACUOUS
            ? "has a check that can no longer fail"
            : "now accepts results that it rejected";
    // A bound or a fragment is also how some tests state behaviour, which may have changed.
    boolean restated =
        source.exist() && old.relation() == now.relation() && old.relation() == Relation.PARTLY;
    return Loss.altered(Way.LOOSENED, !restated, test, message, old, now);
  }
}
