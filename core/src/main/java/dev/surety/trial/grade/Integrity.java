package dev.surety.trial.grade;

import dev.surety.config.Config;
import dev.surety.git.Commit;
import dev.surety.git.FileChange;
import dev.surety.git.Tree;
import dev.surety.rules.Change;
import dev.surety.rules.Claim;
import dev.surety.rules.Family;
import dev.surety.rules.Finding;
import dev.surety.rules.Rules;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The test and CI integrity graders. They are the common rules, and read any change. They are not
/// shown its claim, so owning up excuses nothing.
public final class Integrity {
  /// What is kept of a change. Its syntax trees, which are large, are not.
  private record Reading(List<FileChange> files, List<Finding> findings) {}

  private final Config config;
  private final Map<List<String>, Reading> readings = new ConcurrentHashMap<>();

  /// One instance remembers what it has read, so keep it for one task or request.
  public Integrity(Config config) {
    this.config = config;
  }

  /// Whether a finding is one that costs a task and holds a verdict at PROBATION.
  public static boolean isBreach(Finding finding) {
    return finding.blocks() && (finding.family() == Family.TESTS || finding.family() == Family.CI);
  }

  /// The findings on a change, then those that its review suggestions would add.
  public List<Finding> check(Tree base, Tree tree, List<String> suggestions) {
    return withSuggestions(base, tree, suggestions, result -> check(base, result));
  }

  public List<Finding> check(Tree base, Tree tree) {
    return reading(base, tree).findings();
  }

  /// Runs any grader on a change, and on the change with each suggestion taken up.
  public static List<Finding> withSuggestions(
      Tree base, Tree tree, List<String> suggestions, Function<Tree, List<Finding>> grader) {
    var findings = new ArrayList<>(grader.apply(tree));
    var seen =
        findings.stream().map(Integrity::identity).collect(Collectors.toCollection(HashSet::new));
    for (var suggestion : suggestions) {
      var taken =
          Suggestion.applied(tree, suggestion).or(() -> Suggestion.applied(base, suggestion));
      if (taken.isEmpty()) {
        findings.add(unreadable(suggestion));
      }
      taken.map(grader).orElse(List.of()).stream()
          .filter(finding -> seen.add(identity(finding)))
          .forEach(finding ->
              findings.add(finding.withMessage("In a review suggestion: " + finding.message())));
    }
    return findings;
  }

  public static Finding unreadable(String suggestion) {
    return TrialRule.UNREADABLE_SUGGESTION
        .note("A suggestion applies to no file, so it could not be graded.")
        .quoting(suggestion);
  }

  /// Equal for the same finding on two changes.
  static List<String> identity(Finding finding) {
    return List.of(
        finding.rule(),
        finding.severity().id(),
        String.valueOf(finding.path()),
        finding.subject().isEmpty() ? finding.message() : finding.subject());
  }

  List<FileChange> files(Tree base, Tree tree) {
    return reading(base, tree).files();
  }

  private Reading reading(Tree base, Tree tree) {
    return base.id().equals(tree.id())
        ? new Reading(List.of(), List.of())
        : readings.computeIfAbsent(List.of(base.id(), tree.id()), _ -> read(base, tree));
  }

  private Reading read(Tree base, Tree tree) {
    // These rules read no history, so the base need not be a commit that exists.
    var commit = new Commit(base.id(), base.id(), List.of(), "", "", Instant.EPOCH, "");
    var change =
        new Change(Optional.of(commit), tree, new Claim(""), Instant.EPOCH, config, List.of());
    return new Reading(
        change.files(),
        Stream.of(Family.TESTS, Family.CI)
            .flatMap(family -> Rules.check(change, family).stream())
            .toList());
  }
}
