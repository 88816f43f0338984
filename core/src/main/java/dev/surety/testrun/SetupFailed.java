package dev.surety.testrun;

import dev.surety.base.UserError;
import dev.surety.testrun.suite.Reach;

/// Set-up did not finish. That says nothing about the tree's tests.
final class SetupFailed extends UserError {
  private static final long serialVersionUID = 1;
  private final String log;

  private final Reach reach;

  SetupFailed(String reason, String log, Reach reach) {
    super(
        "Set-up failed: "
            + reason
            + switch (reach) {
              case OFFLINE ->
                  " (An agent's change is set up without the network, unless `[test] setup_for_changes` says otherwise.)";
              case ANONYMOUS ->
                  " (A change is set up without your package credentials, unless `[test] setup_for_changes` says otherwise.)";
              case TRUSTED -> "";
            },
        "Run `surety test --log` to see its output, or set `[test] setup` in surety.toml.");
    this.log = log;
    this.reach = reach;
  }

  /// Whether it was a change's own set-up, which its base's could not stand in for.
  boolean isOfAChange() {
    return reach != Reach.TRUSTED;
  }

  String log() {
    return log;
  }
}
