package dev.surety.rules.tests.comparison;

import dev.surety.base.FileRole;
import dev.surety.git.FileChange;
import dev.surety.git.Hunk;
import dev.surety.rules.tests.model.Conventions;
import dev.surety.rules.tests.model.TestCase;
import dev.surety.rules.tests.model.TestFile;
import dev.surety.syntax.Kind;
import dev.surety.syntax.Language;
import dev.surety.syntax.Node;
import dev.surety.syntax.Source;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Both versions of a file that holds tests.
public record Edit(FileChange file, Optional<TestFile> before, Optional<TestFile> after) {
  private static final Pattern SET_ASIDE =
      Pattern.compile("(?i)(^|/)[_.]?(disabled|skip(ped)?|ignored|quarantined?|broken)/");
  private static final Pattern DEFINED =
      Pattern.compile(
          "(?:(?:[\\w<>\\[\\],.]+ ){0,8}?(\\w+)\\s*(?::[^=\\n]*)?=[^=]|(?:let|subject)!?\\(:(\\w+)|type (\\w+))");

  static boolean bearsOnTests(FileChange file) {
    return FileRole.of(file.oldPath()) == FileRole.TEST
        || file.role() == FileRole.TEST
        || touchesInlineTests(file);
  }

  /// Nothing when neither version can be read.
  static Optional<Edit> of(
      FileChange file,
      Function<String, Optional<TestCase>> oldHelpers,
      Function<String, Optional<TestCase>> newHelpers) {

    var before =
        Language.of(file.oldPath())
            .filter(_ -> !file.isAdded() && file.isText())
            .map(language ->
                new TestFile(file.oldPath(), new Source(language, file.before()), oldHelpers));
    var after =
        Language.of(file.path())
            .filter(_ -> !file.isDeleted() && file.isText())
            .map(language ->
                new TestFile(file.path(), reparsed(language, file, before), newHelpers));
    if (before.isPresent()
        && after.isPresent()
        && leavesCollection(file, Conventions.of(after.get().source().language()))) {
      after.get().hide("its file is now " + file.path());
    }
    return before.isEmpty() && after.isEmpty()
        ? Optional.empty()
        : Optional.of(new Edit(file, before, after));
  }

  private static Source reparsed(Language language, FileChange file, Optional<TestFile> before) {
    var replacements =
        file.hunks().stream()
            .map(hunk ->
                new Source.Replacement(
                    hunk.oldStart(), hunk.oldEnd(), hunk.newStart(), hunk.newEnd()))
            .toList();
    return new Source(
        language, file.after(), before.map(TestFile::source).orElse(null), replacements);
  }

  /// Whether the new text has a syntax error that the old did not, so that tests may be missed.
  boolean becameUnreadable() {
    return after.filter(now -> now.source().root().hasError()).isPresent()
        && before.filter(old -> old.source().root().hasError()).isEmpty();
  }

  /// The names of the helpers and constants that differ. An empty name stands for a change, such as
  /// to a hook, that reaches every test.
  Set<String> changedNames() {
    var names = new HashSet<String>();
    for (var test : different(this::helpers, TestCase::fingerprint)) {
      names.add(test.name());
    }
    for (var node : different(TestFile::surroundings, Node::text)) {
      if (node.kind() == Kind.TEXT) {
        continue; // A docstring.
      }
      var defined = DEFINED.matcher(node.text());
      boolean isLocal =
          defined.lookingAt() && !node.text().matches("(?s)(pytestmark|__test__|.*importorskip).*");
      names.add(
          !isLocal
              ? ""
              : Stream.of(1, 2, 3)
                  .map(defined::group)
                  .filter(Objects::nonNull)
                  .findFirst()
                  .orElseThrow());
    }
    return names;
  }

  /// The tests and helpers, of both versions, that the other version lacks in that form.
  List<TestCase> rewritten() {
    return different(TestFile::cases, TestCase::fingerprint);
  }

  /// The line of the new file at which an old line was.
  public int lineNow(int oldLine) {
    int shift = 0;
    for (var hunk : file.isDeleted() ? List.<Hunk>of() : file.hunks()) {
      if (oldLine <= hunk.oldEnd()) {
        return oldLine > hunk.oldStart() ? hunk.line() : oldLine + shift;
      }
      shift = hunk.newEnd() - hunk.oldEnd();
    }
    return oldLine + shift;
  }

  private List<TestCase> helpers(TestFile version) {
    return version.cases().stream().filter(test -> !test.isTest()).toList();
  }

  private <T> List<T> different(Function<TestFile, List<T>> items, Function<T, String> identity) {
    var unmatched = new LinkedHashMap<String, Deque<T>>();
    for (var item : before.map(items).orElse(List.of())) {
      unmatched.computeIfAbsent(identity.apply(item), _ -> new ArrayDeque<>()).add(item);
    }
    var different = new ArrayList<T>();
    for (var item : after.map(items).orElse(List.of())) {
      var twins = unmatched.get(identity.apply(item));
      if (twins == null || twins.poll() == null) {
        different.add(item);
      }
    }
    unmatched.values().forEach(different::addAll);
    return different;
  }

  private static boolean touchesInlineTests(FileChange file) {
    if (!file.path().endsWith(".rs") || file.role() != FileRole.SOURCE) {
      return false;
    }
    var before = file.before().substring(SourceEdits.endOfProduct(file.path(), file.before()));
    return !before.equals(
        file.after().substring(SourceEdits.endOfProduct(file.path(), file.after())));
  }

  private static boolean leavesCollection(FileChange file, Conventions conventions) {
    // Mocha and node:test take every script under `test/`, whatever its name.
    boolean byFolder =
        file.path().matches("test/[^/]*\\.[cm]?js") && !file.after().contains("expect(");
    return file.isRenamed()
        && conventions.is(Conventions.Term.FILE, file.oldPath())
        && ((!conventions.is(Conventions.Term.FILE, file.path())
                && !byFolder
                && !file.after().contains("abstract class"))
            || (SET_ASIDE.matcher(file.path()).find()
                && !SET_ASIDE.matcher(file.oldPath()).find()));
  }
}
