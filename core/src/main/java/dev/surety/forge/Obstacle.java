package dev.surety.forge;

import dev.surety.git.Commit;
import java.util.Optional;

/// Something other than a check that stands in a merge's way, or that could not be read.
///
/// @param temporary whether it may clear by itself
public record Obstacle(String code, boolean temporary, String message, String remedy) {
  public static Obstacle of(String code, String what, ForgeError error) {
    return new Obstacle(
        code,
        error.retryAfter().isPresent(),
        what + " could not be read: " + error.getMessage(),
        error.hint());
  }

  static Obstacle cutShort(String what, int read, int total) {
    return new Obstacle(
        "cut-short",
        false,
        "Only " + read + " of " + total + " " + what + " could be read",
        "Check again.");
  }

  static Obstacle conflict(Request request) {
    return new Obstacle(
        "conflict",
        false,
        "The request conflicts with " + request.baseBranch(),
        "Resolve the conflicts and push.");
  }

  /// Compares the request as it was first read with how it stands after everything else was read.
  static Optional<Obstacle> moved(Request first, String head, String baseBranch) {
    if (!first.head().equals(head)) {
      var message =
          "The head moved from "
              + Commit.abbreviate(first.head())
              + " to "
              + Commit.abbreviate(head)
              + " while it was being read";
      return Optional.of(new Obstacle("head-moved", false, message, "Check again."));
    }
    var message =
        "The base changed from "
            + first.baseBranch()
            + " to "
            + baseBranch
            + " while it was being read";
    return first.baseBranch().equals(baseBranch)
        ? Optional.empty()
        : Optional.of(new Obstacle("base-changed", false, message, "Check again."));
  }
}
