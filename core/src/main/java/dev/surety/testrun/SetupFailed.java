package dev.surety.testrun;

import dev.surety.base.UserError;

/// Set-up did not finish. That says nothing about the tree's tests.
final class SetupFailed extends UserError {
  private static final long serialVersionUID = 1;
  private final String log;

  SetupFailed(String reason, String log) {
    super(
        "Set-up failed: " + reason,
        "Run `surety test --log` to see its output, or set `[test] setup` in surety.toml.");
    this.log = log;
  }

  String log() {
    return log;
  }
}
