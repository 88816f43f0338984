package dev.surety.cli.agent;

import dev.surety.cli.Command;
import dev.surety.cli.CommandGroup;
import java.util.List;

/// The commands under "Watch the agents".
public final class AgentCommands implements CommandGroup {
  @Override
  public String title() {
    return "Watch the agents";
  }

  @Override
  public List<Command> commands() {
    return List.of();
  }
}
