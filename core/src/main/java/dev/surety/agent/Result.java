package dev.surety.agent;

import dev.surety.git.Tree;
import java.util.List;

/// What a run left. Only `run` is free of secrets: search the rest, and redact what you keep of it.
///
/// @param tree the workspace's files at the end; the base after a read-only run
/// @param commits the messages and patches of whatever the agent committed
/// @param suggestions unified diffs that a `command` agent left for review
public record Result(Run run, Tree tree, String claim, String commits, List<String> suggestions) {
  public Result {
    suggestions = List.copyOf(suggestions);
  }
}
