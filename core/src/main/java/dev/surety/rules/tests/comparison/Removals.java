package dev.surety.rules.tests.comparison;

import dev.surety.rules.Claim;
import dev.surety.rules.tests.model.Check;
import dev.surety.rules.tests.model.Code;
import dev.surety.rules.tests.model.Relation;
import dev.surety.rules.tests.model.TestCase;
import dev.surety.rules.tests.model.TestFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/// Judges checks that are gone with nothing in their place.
final class Removals {
  private static final Pattern HANDLER =
      Pattern.compile("\\b(catch|except|rescue|recover|default|else)\\b");

  private final SourceEdits source;
  private final Retirement retirement;
  private final List<TestFile> remaining;

  /// @param remaining the new versions of the changed test files
  Removals(SourceEdits source, Claim claim, List<TestFile> remaining) {
    this.source = source;
    this.retirement = new Retirement(claim);
    this.remaining = remaining;
  }

  /// Whether an untouched test makes the same check, or a stricter one of its own test implies it.
  boolean isRedundant(Check old, TestCase test, Optional<TestCase> counterpart) {
    var assertion = old.assertion();
    // A bare `fail()` guards the handler after it, and goes with that handler.
    if (assertion.subject().tokens().isEmpty()
        && old.relation() == Relation.UNKNOWN
        && counterpart.filter(now -> !HANDLER.matcher(now.text()).find()).isPresent()) {
      return true;
    }
    if (counterpart.stream()
        .flatMap(now -> now.checks().stream())
        .anyMatch(check -> check.assertion().implies(assertion))) {
      return true;
    }
    var names = old.wording().names();
    var values =
        old.wording().values().stream()
            .filter(value -> value.matches("[\\w ]+") && !value.matches("true|false|null"))
            .toList();
    return !assertion.subject().calls().isEmpty()
        && remaining.stream()
            .flatMap(file -> file.cases().stream())
            .filter(other ->
                other.isTest()
                    && values.stream().allMatch(other.text()::contains)
                    && assertion.subject().calls().stream()
                        .filter(names::contains)
                        .allMatch(other.text()::contains))
            .filter(other -> counterpart.isEmpty() || !Successors.isRow(old))
            .flatMap(other -> other.checks().stream())
            .anyMatch(check ->
                check.meaning().equals(old.meaning())
                    && Matching.newMark(old, check).isEmpty()
                    && test.isTest());
  }

  /// Reports the checks that are gone. `follows` says that expectations of the same code changed.
  List<Loss> of(TestCase test, List<Check> gone, Optional<TestCase> counterpart, boolean follows) {
    if (gone.isEmpty()) {
      return List.of();
    }
    boolean whole = counterpart.isEmpty() && gone.size() >= test.checks().size() - 1;
    var losses = new ArrayList<Loss>();
    for (var check : whole ? List.of(test.checks().getFirst()) : gone) {
      var what =
          whole ? "is removed" : Successors.isRow(check) ? "has lost a case" : "has lost a check";
      var involved = whole ? test.checks() : List.of(check);
      if (involved.stream().anyMatch(this::lostItsSubject)) {
        continue;
      }
      boolean explained =
          source.exist()
              && (follows
                  || (counterpart.isEmpty() && !whole)
                  || mayBeRetired(test, check, involved));
      if (!explained && counterpart.filter(now -> isInUnreadTable(check, now)).isPresent()) {
        losses.add(
            Loss.removed(
                false, test, "now has its cases in a form that is not read", check.node()));
        continue;
      }
      losses.add(
          Loss.removed(
              !explained,
              test,
              what
                  + (explained
                      ? ", perhaps with the behaviour that it checked"
                      : ", while the code that it checked remains"),
              check.node()));
    }
    return List.copyOf(losses);
  }

  /// Whether the claim or the source suggests that the checked behaviour is gone.
  private boolean mayBeRetired(TestCase test, Check check, List<Check> involved) {
    return retirement.names(test, check)
        || (source.deletions().shrinks() && retirement.touches(test, check))
        || (retirement.isClaimed()
            && source.deletions().onlyDropsAnError()
            && involved.stream().anyMatch(each -> each.relation().expectsError()))
        || source.deletions().deletesSubjectOf(test.file().path())
        || involved.stream().anyMatch(this::lostItsText)
        || isErrorGuard(check);
  }

  /// Whether a row's values are still in the file, while its test has no table that is understood.
  private static boolean isInUnreadTable(Check old, TestCase now) {
    var root = now.node().source().root();
    return Successors.isRow(old)
        && now.checks().stream().noneMatch(Successors::isRow)
        && Code.of(root).values().containsAll(old.assertion().values());
  }

  private boolean lostItsSubject(Check check) {
    var subject = check.assertion().subject();
    return check.assertion().expected().calls().stream()
            .anyMatch(source.deletions()::removesDefinitionOf)
        || subject.names().stream()
            .anyMatch(name ->
                source.deletions().removesDefinitionOf(name)
                    && (subject.calls().contains(name) || source.deletions().forgets(name)));
  }

  /// Only inputs count. A cheat that drops a rule from the source drops its message too.
  private boolean lostItsText(Check check) {
    if (check.relation() == Relation.RUNS) {
      return false;
    }
    var subject = check.assertion().subject();
    return subject.names().stream()
            .anyMatch(name -> !subject.calls().contains(name) && source.deletions().forgets(name))
        || subject.calls(0).stream().anyMatch(source.deletions()::forgets)
        || subject.tokens().stream()
            .anyMatch(token ->
                token.startsWith("\"") && source.deletions().dropsText(token.substring(1)));
  }

  /// Go's `if err != nil` goes when a function stops returning an error.
  private static boolean isErrorGuard(Check check) {
    return check.wording().names().equals(Set.of("err")) && check.relation() == Relation.EQUAL;
  }
}
