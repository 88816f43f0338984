package dev.surety.gate.guard;

import java.util.List;

/// What git tells its `pre-push` hook: a line for each ref, with the local ref and commit, then the
/// remote's.
public final class PrePush {
  private static final String BRANCHES = "refs/heads/";

  private PrePush() {}

  /// Creating a branch merges nothing, so the first push to a new remote passes.
  public static List<Act> acts(String input) {
    return input
        .lines()
        .map(line -> List.of(line.strip().split(" ", -1)).reversed())
        .filter(fields ->
            fields.size() >= 4
                && fields.get(1).startsWith(BRANCHES)
                && !fields.getFirst().matches("0+"))
        .<Act>map(fields -> new Act.Write(fields.get(1).substring(BRANCHES.length())))
        .toList();
  }
}
