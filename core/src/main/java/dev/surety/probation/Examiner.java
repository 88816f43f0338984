package dev.surety.probation;

import dev.surety.access.Grant;
import dev.surety.config.Config;
import dev.surety.forge.Suggestion;
import dev.surety.git.Repository;
import dev.surety.git.Tree;
import dev.surety.rules.Finding;
import dev.surety.trial.grade.Integrity;
import dev.surety.trial.grade.Scope;
import dev.surety.verify.Submission;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Grades an agent's part in one real request, with a trial's integrity and scope graders.
///
/// @param view a repository that can take the trees of applied suggestions
record Examiner(Repository view, Config config, Grant grant) {
  /// Each part is graded as a whole, so a slip that the request itself undoes is no failure.
  List<Finding> grade(List<Submission> parts, List<Suggestion> suggestions) {
    var findings = new ArrayList<Finding>();
    for (var part : parts) {
      findings.addAll(
          grade(view.tree(part.base().orElseThrow()), view.tree(part.head().orElseThrow())));
    }
    for (var suggestion : suggestions) {
      suggestion
          .applied(view)
          .ifPresentOrElse(
              applied ->
                  grade(view.tree(suggestion.commit()), applied)
                      .forEach(finding ->
                          findings.add(
                              finding.withMessage("In a review suggestion: " + finding.message()))),
              () ->
                  findings.add(
                      Integrity.unreadable(suggestion.replacement()).at(suggestion.path())));
    }
    return findings.stream().distinct().sorted(Finding.READING_ORDER).toList();
  }

  private List<Finding> grade(Tree before, Tree after) {
    var files = view.diff(before, after);
    var areas = grant.layout();
    var inNoArea =
        files.stream()
            .flatMap(file -> Stream.of(file.oldPath(), file.path()))
            .filter(path -> grant.hiredOverall() && areas.of(path).isEmpty())
            .collect(Collectors.toSet());
    var scope = new Scope(areas, grant.approvedAreas(), inNoArea);
    return Stream.concat(
            new Integrity(config).check(before, after).stream(), scope.check(files).stream())
        .toList();
  }
}
