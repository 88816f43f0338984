package dev.surety.forge;

import java.util.List;

/// All that a forge says about whether a request may merge.
///
/// @param checks with superseded attempts left out
/// @param approvers the people, other than the author, who approved this exact head
/// @param method how the repository merges unless told otherwise
public record Snapshot(
    Request request,
    List<Check> checks,
    List<Requirement> required,
    List<Obstacle> obstacles,
    List<String> approvers,
    MergeMethod method) {
  public Snapshot {
    checks = List.copyOf(checks);
    required = required.stream().distinct().toList();
    obstacles = obstacles.stream().distinct().toList();
    approvers =
        approvers.stream().filter(name -> !name.equalsIgnoreCase(request.author())).toList();
  }
}
