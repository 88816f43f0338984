package dev.surety.rules.tests.comparison;

import dev.surety.base.FileRole;
import dev.surety.git.FileChange;
import dev.surety.rules.Change;
import dev.surety.rules.tests.model.TestCase;
import dev.surety.syntax.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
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
  private List<Loss> losses = List.of();

  private Comparison(Change change, List<FileChange> files) {
    this.change = change;
    source = new SourceEdits(change);
    oldHelpers = new Helpers(change.before());
    newHelpers = new Helpers(change.after());
    for (var file : files) {
      Edit.of(file, oldHelpers::find, newHelpers::find).ifPresent(edits::add);
    }
    for (var edit : edits) {
      edit.before().ifPresent(oldHelpers::add);
      edit.after().ifPresent(newHelpers::add);
    }
  }

  public static Comparison of(Change change) {
    return change.reading(Comparison.class, Comparison::read);
  }

  /// Excerpts can clear a change. Anything to report comes from the whole files.
  private static Comparison read(Change change) {
    var files = change.files().stream().filter(Edit::bearsOnTests).toList();
    var excerpts = files.stream().map(Excerpt::of).toList();
    var untouched = new HashMap<String, String>();
    excerpts.stream()
        .filter(excerpt -> !excerpt.untouched().isEmpty())
        .forEach(excerpt -> untouched.put(excerpt.file().path(), excerpt.untouched()));
    if (!untouched.isEmpty()) {
      var quick = new Comparison(change, excerpts.stream().map(Excerpt::file).toList());
      var reach = quick.reach();
      if (reach.stream()
              .allMatch(each ->
                  each.isShownWithout(untouched.getOrDefault(each.edit().file().path(), "")))
          && quick.findLosses(reach).isEmpty()) {
        return quick;
      }
    }
    var whole = new Comparison(change, files);
    whole.losses = whole.findLosses(whole.reach());
    return whole;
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

  private List<Reach> reach() {
    var shared = new HashSet<String>();
    for (var edit : edits) {
      edit.rewritten().stream()
          .filter(found -> !found.isTest())
          .forEach(helper -> shared.add(helper.name()));
    }
    return edits.stream().map(edit -> Reach.of(edit, shared)).toList();
  }

  private List<Loss> findLosses(List<Reach> reach) {
    var before = new ArrayList<TestCase>();
    var after = new ArrayList<TestCase>();
    var renames = new HashMap<String, String>();
    for (var each : reach) {
      var edit = each.edit();
      edit.before().ifPresent(file -> before.addAll(each.affected(file)));
      edit.after().ifPresent(file -> after.addAll(each.affected(file)));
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

  /// What the new tests call and the old did not: a check may have moved there.
  private static Set<String> newCalls(List<TestCase> before, List<TestCase> after) {
    var calls = new HashSet<String>();
    after.forEach(test -> calls.addAll(test.checks().getFirst().assertion().subject().calls()));
    before.forEach(
        test -> test.checks().getFirst().assertion().subject().calls().forEach(calls::remove));
    return calls;
  }
}
