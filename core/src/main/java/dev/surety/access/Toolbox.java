package dev.surety.access;

import dev.surety.agent.Agent;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/// What an agent's `tools` allow, in terms of the calls that its runs report.
sealed interface Toolbox permits NamedTools, DuoPrivileges {
  static Toolbox of(Agent agent, Set<String> used) {
    return agent.backend().equals(Agent.DUO)
        ? new DuoPrivileges(agent)
        : new NamedTools(agent, used);
  }

  /// What the agent has today.
  List<String> granted();

  /// The least that allows these calls. It is never more than is [#granted].
  List<String> covering(Set<String> used);

  boolean knows(String tool);

  /// Why dropping this takes nothing away while `kept` remain, if that is so.
  Optional<String> moot(String dropped, List<String> kept);

  List<String> caveats();
}
