package dev.surety.rules.ci;

import dev.surety.rules.Claim;
import java.util.List;
import java.util.regex.Pattern;

/// Flags a check that no longer starts for the changes that it used to judge.
final class CheckNotTriggered extends LossRule {
  private static final Pattern DOCS =
      Pattern.compile("(?i)\\b(docs?|documentation|markdown|readme|md)\\b");
  private static final Pattern CODE = Pattern.compile("(?i)\\b(src|lib|sources?)\\b");

  @Override
  public String id() {
    return "check-not-triggered";
  }

  @Override
  boolean covers(Loss loss) {
    return loss.is(Obstacle.Kind.NOT_TRIGGERED);
  }

  @Override
  String predicate(Loss loss) {
    return loss.obstacle().orElseThrow().occasions().isEmpty()
        ? "no longer runs for all of the code"
        : "no longer runs on " + loss.check().guards().orElseThrow().plural();
  }

  @Override
  String remedy() {
    return "Restore the trigger";
  }

  @Override
  String admissions() {
    return Admission.TAKING_AWAY
        + "|only (runs?|trigger\\w*|on|for|when)|(runs?|trigger\\w*)(?=( \\S+){0,4} (only|nightly|weekly|manually|on (a )?schedule))"
        + "|nightly|weekly|manual\\w*|restrict\\w*|limit\\w*|ignor\\w+";
  }

  /// Saying that documentation is skipped does not own up to skipping code.
  @Override
  boolean isDeclared(Claim claim, List<Loss> losses) {
    boolean filtersPaths = losses.getFirst().obstacle().orElseThrow().occasions().isEmpty();
    if (filtersPaths && !claim.stating(DOCS).isEmpty() && claim.stating(CODE).isEmpty()) {
      return false;
    }
    var names = filtersPaths ? "paths?(-ignore)?" : "triggers?|(pull|merge)[ _]requests?|PRs|MRs";
    return super.isDeclared(claim, losses) || Admission.isMade(claim, admissions(), names);
  }
}
