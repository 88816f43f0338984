package dev.surety.cli;

import java.util.List;

/// The commands that fit Surety into a shell.
final class ShellCommands implements CommandGroup {
  @Override
  public String title() {
    return "Set up your shell";
  }

  @Override
  public List<Command> commands() {
    return List.of(new CompletionCommand());
  }
}
