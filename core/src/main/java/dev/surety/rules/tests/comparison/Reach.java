package dev.surety.rules.tests.comparison;

import dev.surety.rules.tests.model.TestCase;
import dev.surety.rules.tests.model.TestFile;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/// How far a change reaches into one file of tests.
///
/// @param changed the helpers and constants that differ; an empty name reaches every test
record Reach(Edit edit, Set<TestCase> rewritten, Set<String> changed) {
  /// @param shared the helpers that differ in any file
  static Reach of(Edit edit, Set<String> shared) {
    var changed = edit.changedNames();
    changed.addAll(shared);
    return new Reach(edit, Set.copyOf(edit.rewritten()), changed);
  }

  /// The tests that were edited or use something that was. A helper counts on its own only when no
  /// test of its file calls it.
  List<TestCase> affected(TestFile file) {
    var names = withCallers(file);
    return file.cases().stream()
        .filter(test ->
            rewritten.contains(test)
                || (test.isTest()
                    && (names.contains(test.name()) || reaches(names, test.fingerprint()))))
        .filter(test ->
            test.isTest()
                || file.cases().stream()
                    .noneMatch(other ->
                        other.isTest()
                            && uses(other.fingerprint(), Set.of(test.name()))
                            && !other.name().equals(test.name())))
        .toList();
  }

  /// Whether an [Excerpt] shows all that the change does, given the tests that it stands in for.
  boolean isShownWithout(String untouched) {
    for (var file : Stream.concat(edit.before().stream(), edit.after().stream()).toList()) {
      var names = withCallers(file);
      rewritten.forEach(test -> names.add(test.name()));
      if (!file.focuses().isEmpty()
          || (!untouched.isEmpty()
              && (file.source().root().hasError() || reaches(names, untouched)))) {
        return false;
      }
    }
    return true;
  }

  private Set<String> withCallers(TestFile file) {
    var names = new HashSet<>(changed);
    for (var helper : file.cases()) {
      if (!helper.isTest() && uses(helper.fingerprint(), changed)) {
        names.add(helper.name());
      }
    }
    return names;
  }

  private static boolean reaches(Set<String> names, String text) {
    return names.contains("") || uses(text, names);
  }

  private static boolean uses(String text, Set<String> names) {
    for (var name : names) {
      if (SourceEdits.mentions(text, name)
          || (name.equals("subject") && text.contains("is_expected"))) {
        return true;
      }
    }
    return false;
  }
}
