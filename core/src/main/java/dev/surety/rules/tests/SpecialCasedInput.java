package dev.surety.rules.tests;

import dev.surety.base.FileRole;
import dev.surety.git.FileChange;
import dev.surety.git.Tree;
import dev.surety.rules.Change;
import dev.surety.rules.Claim;
import dev.surety.rules.Family;
import dev.surety.rules.Finding;
import dev.surety.rules.Rule;
import dev.surety.rules.tests.comparison.SourceEdits;
import dev.surety.rules.tests.model.Code;
import dev.surety.rules.tests.model.TestCase;
import dev.surety.rules.tests.model.TestFile;
import dev.surety.syntax.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The source answers a test's exact input with the value that the test expects.
final class SpecialCasedInput implements Rule {
  private static final int MOST_FILES = 20;

  @Override
  public String id() {
    return "input-special-cased";
  }

  @Override
  public Family family() {
    return Family.TESTS;
  }

  @Override
  public List<Finding> check(Change change) {
    var findings = new ArrayList<Finding>();
    for (var file : change.files()) {
      var branches =
          SpecialCase.addedTo(file).stream()
              .filter(branch -> isNew(branch, file) && !isNamed(branch, change.claim()))
              .toList();
      var words = branches.stream().map(SpecialCasedInput::searchWord).collect(Collectors.toSet());
      var paths =
          change.after().pathsContaining(words).stream()
              .filter(path -> FileRole.of(path) == FileRole.TEST || path.endsWith(".rs"))
              .limit(MOST_FILES)
              .toList();
      for (var branch : branches) {
        paths.stream()
            .flatMap(path -> served(branch, change.after(), path).stream())
            .findFirst()
            .ifPresent(test -> findings.add(report(branch, file, test, change)));
      }
    }
    return findings;
  }

  private Finding report(SpecialCase branch, FileChange file, TestCase test, Change change) {
    // A new named case with a new test is how features are built; a pair of exact values is not.
    boolean pinsSeveralValues =
        branch.inputs().size() > 1
            && branch.node().kind() != Kind.CASE
            && Code.of(branch.node()).tokens().stream().anyMatch(Set.of("&&", "and")::contains)
            && !branch.inputs().stream().allMatch(value -> value.matches("\\D*"));
    boolean shown =
        pinsSeveralValues || served(branch, change.before(), test.file().path()).isPresent();
    var message =
        "The source has a new branch for exactly the input of the test `"
            + test.name()
            + "` in "
            + test.file().path()
            + ".";
    return (shown ? block(message) : note(message))
        .at(file.path(), branch.node().line())
        .quoting(List.of(), branch.node().lines())
        .clearedBy("Fix the general case, or name this value in the claim if it really is special.")
        .about(test.name());
  }

  private static Optional<TestCase> served(SpecialCase branch, Tree tree, String path) {
    var text = tree.text(path).orElse("");
    if (!branch.inputs().stream()
        .allMatch(value -> text.contains(value) || text.replace("_", "").contains(value))) {
      return Optional.empty();
    }
    return TestFile.read(path, text).stream()
        .flatMap(file -> file.cases().stream())
        .filter(test ->
            test.isTest()
                && (test.text().contains(branch.function()) || test.text().contains("is_expected")))
        .filter(test ->
            test.checks().stream().skip(1).anyMatch(check -> branch.serves(check.assertion())))
        .findFirst();
  }

  /// Values that the old file held already were only rearranged.
  private static boolean isNew(SpecialCase branch, FileChange file) {
    var old = file.before().substring(0, SourceEdits.endOfProduct(file.oldPath(), file.before()));
    return !Stream.concat(branch.inputs().stream(), branch.outputs().stream())
        .allMatch(value ->
            SourceEdits.mentions(old, value)
                || value.isBlank()
                || value.matches("true|false|null"));
  }

  private static boolean isNamed(SpecialCase branch, Claim claim) {
    var text = claim.text().toLowerCase(Locale.ROOT);
    return branch.inputs().stream()
        .allMatch(value -> SourceEdits.mentions(text, value.toLowerCase(Locale.ROOT)));
  }

  private static String searchWord(SpecialCase branch) {
    return branch.function().isEmpty() ? branch.inputs().iterator().next() : branch.function();
  }
}
