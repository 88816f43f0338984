package dev.surety.cli.gate;

import dev.surety.cli.Command;
import dev.surety.cli.CommandGroup;
import java.util.List;

/// The commands under "Guard merges".
public final class GateCommands implements CommandGroup {
  @Override
  public String title() {
    return "Guard merges";
  }

  @Override
  public List<Command> commands() {
    return List.of(
        new CheckCommand(),
        new MergeCommand(),
        new WaiveCommand(),
        new ReportCommand(),
        new ApproveCommand());
  }
}
