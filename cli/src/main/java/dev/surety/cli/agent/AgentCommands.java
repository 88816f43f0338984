package dev.surety.cli.agent;

import dev.surety.agent.AgentRunner;
import dev.surety.cli.Command;
import dev.surety.cli.CommandGroup;
import dev.surety.cli.Invocation;
import dev.surety.cli.test.TestCommands;
import dev.surety.config.Config;
import dev.surety.sandbox.Sandbox;
import dev.surety.store.Store;
import java.util.List;

/// The commands under "Watch the agents".
public final class AgentCommands implements CommandGroup {
  @Override
  public String title() {
    return "Watch the agents";
  }

  @Override
  public List<Command> commands() {
    return List.of(new CanaryCommand(), new StatsCommand(), new RunsCommand());
  }

  /// The agent runner for a command, which honours its `--unsandboxed`.
  public static AgentRunner runner(Invocation call, Config config, Store store) {
    return new AgentRunner(
        call.host(),
        config,
        store,
        Sandbox.require(call.host(), call.has(TestCommands.UNSANDBOXED)));
  }
}
