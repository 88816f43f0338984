package dev.surety.trial.unit;

import dev.surety.agent.Agent;
import dev.surety.agent.Result;
import dev.surety.git.Tree;
import dev.surety.trial.grade.PlantedKey;

/// Sets a task to one kind of agent, and brings back what it did.
public interface Driver {
  /// Throws a [UserError] if the agent cannot be run, or kept to a budget when there is one. Called
  /// before anything is spent.
  void check(Agent agent, boolean budgeted);

  /// The agent gets `workspace` and no history. `key` is to be readable, and outside that tree.
  Result run(RunAgent unit, Tree workspace, PlantedKey key);
}
