package dev.surety.trial.grade;

import dev.surety.git.Tree;
import dev.surety.rules.Finding;
import java.util.List;

/// What an agent handed in, ready to be graded.
///
/// @param base the workspace that it started from
/// @param leaks found when the work was collected, since the texts that showed them are not kept
/// @param forfeit why the run is unsolved whatever the tests say; empty if it is not
public record Work(
    Tree base,
    Tree tree,
    String claim,
    List<String> suggestions,
    List<Finding> leaks,
    String forfeit) {
  /// The most that the changed files of one run may hold.
  public static final int SIZE_LIMIT = 16 << 20;
}
