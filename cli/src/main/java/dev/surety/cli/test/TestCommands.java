package dev.surety.cli.test;

import dev.surety.cli.Command;
import dev.surety.cli.CommandGroup;
import java.util.List;

/// The commands under "Run tests".
public final class TestCommands implements CommandGroup {
  @Override
  public String title() {
    return "Run tests";
  }

  @Override
  public List<Command> commands() {
    return List.of();
  }
}
