package dev.surety.cli.work;

import dev.surety.cli.Command;
import dev.surety.cli.CommandGroup;
import java.util.List;

/// The commands under "Run the board".
public final class WorkCommands implements CommandGroup {
  @Override
  public String title() {
    return "Run the board";
  }

  @Override
  public List<Command> commands() {
    return List.of(
        new WorkCommand(), new PatrolCommand(), new PauseList(), new PauseLift(), new AbCommand());
  }
}
