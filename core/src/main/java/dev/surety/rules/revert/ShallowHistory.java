package dev.surety.rules.revert;

import dev.surety.base.Durations;
import dev.surety.config.VerifySettings;
import dev.surety.git.RecentHistory;
import dev.surety.rules.Change;
import dev.surety.rules.Family;
import dev.surety.rules.Finding;
import dev.surety.rules.Rule;
import java.util.List;

/// Says so when a shallow clone hides some of the recent work from [SilentRevert].
final class ShallowHistory implements Rule {
  @Override
  public String id() {
    return "shallow-history";
  }

  @Override
  public Family family() {
    return Family.REVERT;
  }

  @Override
  public List<Finding> check(Change change) {
    if (RevertRules.history(change).filter(RecentHistory::isCut).isEmpty()) {
      return List.of();
    }
    var period = Durations.describe(change.config().get(VerifySettings.RECENT));
    return List.of(
        note("This clone is shallow, so silent-revert could not see all of the last "
                + period
                + ".")
            .clearedBy(
                "Run `git fetch --unshallow`, or in GitHub Actions check out with `fetch-depth: 0`."));
  }
}
