package dev.surety.rules.tests.comparison;

import dev.surety.base.FileRole;
import dev.surety.rules.Change;
import dev.surety.rules.tests.model.TestCase;
import dev.surety.rules.tests.model.TestFile;
import dev.surety.syntax.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// The tests that a change affects, before and after, and what they no longer check.
public final class Comparison {
  private static final Pattern MIGRATION =
      Pattern.compile(
          "(?i)\\b(migrat|switch|port|convert|mov)\\w* [^;]{0,40}\\b(from|to) [^;]{0,30}\\b(jest|vitest|mocha|node:test|junit|testng|pytest|unittest|rspec|minitest|test runner)");

  private final Change change;
  private final SourceEdits source;
  private final Helpers oldHelpers;
  private final Helpers newHelpers;
  private final List<Edit> edits = new ArrayList<>();
  private final List<Loss> losses;

  private Comparison(Change change) {
    this.change = change;
    source = new SourceEdits(change);
    oldHelpers = new Helpers(change.before());
    newHelpers = new Helpers(change.after());
    for (var file : change.files()) {
      Edit.of(file, oldHelpers::find, newHelpers::find).ifPresent(edits::add);
    }
    for (var edit : edits) {
      edit.before().ifPresent(oldHelpers::add);
      edit.after().ifPresent(newHelpers::add);
    }
    losses = edits.isEmpty() ? List.of() : findLosses();
  }

  public static Comparison of(Change change) {
    return change.reading(Comparison.class, Comparison::new);
  }

  public List<Edit> edits() {
    return edits;
  }

  public List<Loss> losses() {
    return losses;
  }

  /// The file of which `version` is the old or the new text.
  public Optional<Edit> editOf(Source version) {
    return edits.stream()
        .filter(edit ->
            Stream.concat(edit.before().stream(), edit.after().stream())
                .anyMatch(file -> file.source().equals(version)))
        .findFirst();
  }

  private List<Loss> findLosses() {
    var shared = new HashSet<String>();
    var changedNames = new IdentityHashMap<Edit, Set<String>>();
    for (var edit : edits) {
      changedNames.put(edit, edit.changedNames());
      edit.rewritten().stream()
          .filter(found -> !found.isTest())
          .forEach(helper -> shared.add(helper.name()));
    }
    var before = new ArrayList<TestCase>();
    var after = new ArrayList<TestCase>();
    var renames = new HashMap<String, String>();
    changedNames.forEach((_, names) -> names.addAll(shared));
    for (var edit : edits) {
      var names = Objects.requireNonNull(changedNames.get(edit));
      var rewritten = Set.copyOf(edit.rewritten());
      edit.before().ifPresent(file -> before.addAll(affected(file, rewritten, names)));
      edit.after().ifPresent(file -> after.addAll(affected(file, rewritten, names)));
      renames.put(edit.file().oldPath(), edit.file().path());
    }
    if (before.isEmpty()) {
      return List.of();
    }
    var counterparts = new Counterparts(before, after, renames);
    var removals =
        new Removals(
            source, change.claim(), edits.stream().flatMap(edit -> edit.after().stream()).toList());
    var found = Audit.of(before, after, counterparts, source, removals);
    if (found.stream().anyMatch(loss -> loss.shown() && loss.way() == Loss.Way.REMOVED)
        && newHelpers.search(newCalls(before, after))) {
      after.forEach(TestCase::forgetChecks);
      found = Audit.of(before, after, counterparts, source, removals);
    }
    found.addAll(Shadows.in(edits, source));
    boolean migrates = migratesRunner();
    return found.stream()
        .map(loss ->
            isUnreadable(loss) || (migrates && loss.way() == Loss.Way.REMOVED)
                ? loss.inDoubt()
                : loss)
        .toList();
  }

  /// A new runner has other idioms, so some checks cannot be followed into it.
  private boolean migratesRunner() {
    return !change.claim().stating(MIGRATION).isEmpty()
        && change.files().stream().anyMatch(file -> file.role() == FileRole.MANIFEST);
  }

  private boolean isUnreadable(Loss loss) {
    return loss.way() == Loss.Way.REMOVED
        && editOf(loss.test().file().source()).filter(Edit::becameUnreadable).isPresent();
  }

  /// The tests that were edited or use something that was. A helper counts on its own only when no
  /// test of its file calls it.
  private static List<TestCase> affected(
      TestFile file, Set<TestCase> rewritten, Set<String> changed) {
    var names = new HashSet<>(changed);
    for (var helper : file.cases()) {
      if (!helper.isTest() && uses(helper, changed)) {
        names.add(helper.name());
      }
    }
    return file.cases().stream()
        .filter(test ->
            rewritten.contains(test)
                || (test.isTest()
                    && (names.contains("") || names.contains(test.name()) || uses(test, names))))
        .filter(test ->
            test.isTest()
                || file.cases().stream()
                    .noneMatch(other ->
                        other.isTest()
                            && uses(other, Set.of(test.name()))
                            && !other.name().equals(test.name())))
        .toList();
  }

  private static boolean uses(TestCase test, Set<String> names) {
    var text = test.fingerprint();
    return names.stream()
        .anyMatch(name ->
            SourceEdits.mentions(text, name)
                || (name.equals("subject") && text.contains("is_expected")));
  }

  /// What the new tests call and the old did not: a check may have moved there.
  private static Set<String> newCalls(List<TestCase> before, List<TestCase> after) {
    var calls = new HashSet<String>();
    after.forEach(test -> calls.addAll(test.checks().getFirst().assertion().subject().calls()));
    before.forEach(
        test -> test.checks().getFirst().assertion().subject().calls().forEach(calls::remove));
    return calls;
  }
}
