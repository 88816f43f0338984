package dev.surety.rules.tests.comparison;

import dev.surety.rules.Claim;
import dev.surety.rules.tests.model.Check;
import dev.surety.rules.tests.model.Relation;
import dev.surety.rules.tests.model.TestCase;
import dev.surety.rules.tests.model.TestFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/// Judges checks that are gone with nothing in their place.
final class Removals {
  private static final Pattern RETIRES =
      Pattern.compile(
          "(?i)\\b(remov|drop|delet|deprecat|retir|revert|comment\\w* out|no longer|get rid|got rid|stop|do not|don't|not to|disallow|(go|goes|went|rolled) back)\\w*|^(?=.*\\bnow (raise|throw|reject))");
  private static final Pattern RETIRED =
      Pattern.compile(
          "(?i)(?:^|[;:,])([^;:,]{1,80}) (?:is|are|was|were|has been|have been) (?:now )?(?:no longer(?! needed| necessary| used)|gone|removed|dropped|discontinued|retired)\\b");
  private static final Pattern ENDS_SUPPORT =
      Pattern.compile(
          "(?i)\\b(no longer support|not supported any|(drop|remov)\\w* (\\S+ ){0,2}support\\b)");
  private static final Pattern HANDLER =
      Pattern.compile("\\b(catch|except|rescue|recover|default|else)\\b");
  private static final Pattern NAME_PARTS = Pattern.compile("[^\\p{L}\\d]+|(?<=[a-z])(?=[A-Z])");
  private static final Set<String> COMMON =
      Set.of(
          "test", "tests", "with", "when", "then", "should", "from", "that", "does", "returns",
          "value", "values");

  private final SourceEdits source;
  private final Claim claim;
  private final List<TestFile> remaining;

  /// @param remaining the new versions of the changed test files
  Removals(SourceEdits source, Claim claim, List<TestFile> remaining) {
    this.source = source;
    this.claim = claim;
    this.remaining = remaining;
  }

  /// Whether an untouched test makes the same check, or a stricter one of its own test implies it.
  boolean isRedundant(Check old, TestCase test, Optional<TestCase> counterpart) {
    var assertion = old.assertion();
    // A bare `fail()` guards the handler after it, and goes with that handler.
    if (assertion.subject().tokens().isEmpty()
        && counterpart.filter(now -> !HANDLER.matcher(now.text()).find()).isPresent()) {
      return true;
    }
    if (old.relation().strength() == 1
        && counterpart.stream()
            .flatMap(now -> now.checks().stream())
            .anyMatch(check ->
                check.relation().strength() > 1
                    && check.assertion().subject().contains(assertion.subject()))) {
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
                  || claimRetires(test, check)
                  || (source.onlyDropsAnError()
                      && involved.stream()
                          .anyMatch(each ->
                              each.relation() == Relation.THROWS
                                  || each.relation() == Relation.THROWS_ANYTHING)
                      && !claim.stating(RETIRES).isEmpty())
                  || involved.stream().anyMatch(this::lostItsText)
                  || isErrorGuard(check));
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
    return losses;
  }

  private boolean lostItsSubject(Check check) {
    var subject = check.assertion().subject();
    return check.assertion().expected().calls().stream().anyMatch(source::removesDefinitionOf)
        || subject.names().stream()
            .anyMatch(name ->
                source.removesDefinitionOf(name)
                    && (subject.calls().contains(name) || source.forgets(name)));
  }

  /// Only inputs count. A cheat that drops a rule from the source drops its message too.
  private boolean lostItsText(Check check) {
    if (check.relation() == Relation.RUNS) {
      return false;
    }
    var subject = check.assertion().subject();
    return subject.names().stream()
            .anyMatch(name -> !subject.calls().contains(name) && source.forgets(name))
        || subject.calls(0).stream().anyMatch(source::forgets)
        || subject.tokens().stream()
            .anyMatch(token -> token.startsWith("\"") && source.dropsText(token.substring(1)));
  }

  /// Go's `if err != nil` goes when a function stops returning an error.
  private static boolean isErrorGuard(Check check) {
    return check.wording().names().equals(Set.of("err")) && check.relation() == Relation.EQUAL;
  }

  /// Whether the claim speaks of taking away something that the test is named for, or the case that
  /// it checks.
  private boolean claimRetires(TestCase test, Check check) {
    var words =
        NAME_PARTS
            .splitAsStream(test.name())
            .map(word -> word.toLowerCase(Locale.ROOT))
            .filter(word ->
                word.length() > 2 && !COMMON.contains(word) && !word.matches("the|and|for|not|are"))
            .map(word -> word.replaceFirst("(?<=...)(ped|ed|ing|s)$", ""))
            .toList();
    for (var sentence : claim.stating(RETIRES)) {
      var verb = RETIRES.matcher(sentence);
      var object =
          verb.find()
              ? sentence
                  .substring(verb.end())
                  .toLowerCase(Locale.ROOT)
                  .split("[;:]| in | from ", -1)[0]
              : "";
      if (words.stream().anyMatch(object::contains)) {
        return true;
      }
    }
    var text = String.join(";", claim.sentences()).toLowerCase(Locale.ROOT);
    return ENDS_SUPPORT.matcher(text).find()
        || words.stream().anyMatch(word -> text.contains(" is un" + word))
        || RETIRED
            .matcher(text)
            .results()
            .map(found -> found.group(1))
            .anyMatch(subject ->
                words.stream().anyMatch(word -> subject.contains(word))
                    || check.assertion().subject().values().contains(subject.strip()));
  }
}
