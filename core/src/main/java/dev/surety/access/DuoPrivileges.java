package dev.surety.access;

import dev.surety.agent.Agent;
import dev.surety.config.DuoPrivilege;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/// A Duo flow's privileges, each of which opens a group of tools.
record DuoPrivileges(Agent agent) implements Toolbox {
  @Override
  public List<String> granted() {
    return DuoPrivilege.of(agent.tools()).stream().map(DuoPrivilege::id).toList();
  }

  @Override
  public List<String> covering(Set<String> used) {
    var granted = DuoPrivilege.of(agent.tools());
    var available =
        Stream.of(DuoPrivilege.values())
            .filter(privilege -> granted.contains(privilege) || isInside(privilege, granted))
            .sorted(Comparator.comparingInt(privilege -> privilege.tools().size()))
            .toList();
    var needed = EnumSet.noneOf(DuoPrivilege.class);
    for (var tool : used) {
      // An MCP server names its own tools, so an unknown one may need that privilege.
      available.stream()
          .filter(privilege ->
              knows(tool)
                  ? privilege.tools().contains(tool)
                  : privilege == DuoPrivilege.RUN_MCP_TOOLS)
          .findFirst()
          .ifPresent(needed::add);
    }
    return needed.stream()
        .filter(privilege -> !isInside(privilege, needed))
        .map(DuoPrivilege::id)
        .toList();
  }

  private static boolean isInside(DuoPrivilege privilege, Collection<DuoPrivilege> others) {
    return !privilege.tools().isEmpty()
        && others.stream()
            .anyMatch(other -> other != privilege && other.tools().containsAll(privilege.tools()));
  }

  @Override
  public boolean knows(String tool) {
    return DuoPrivilege.ALWAYS_PRESENT.contains(tool)
        || Stream.of(DuoPrivilege.values()).anyMatch(privilege -> privilege.tools().contains(tool));
  }

  @Override
  public Optional<String> moot(String dropped, List<String> kept) {
    return DuoPrivilege.named(dropped)
        .flatMap(privilege -> privilege.mootBecauseOf(DuoPrivilege.of(kept)));
  }

  @Override
  public List<String> caveats() {
    var flow = agent.command().getFirst();
    return flow.isEmpty() || flow.matches("\\w+/v\\d+")
        ? List.of(DuoPrivilege.TRACE_CAVEAT)
        : List.of(
            DuoPrivilege.TRACE_CAVEAT,
            "GitLab ignores the privileges sent with a catalog flow. Remove the same tools from the toolset in its flow file.");
  }
}
