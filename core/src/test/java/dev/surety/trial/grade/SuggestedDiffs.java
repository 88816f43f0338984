package dev.surety.trial.grade;

import dev.surety.git.Tree;
import java.util.Optional;

/// A way in to the reader of suggested diffs from other packages' tests.
public final class SuggestedDiffs {
  private SuggestedDiffs() {}

  public static Optional<Tree> applied(Tree tree, String diff) {
    return Suggestion.applied(tree, diff);
  }
}
