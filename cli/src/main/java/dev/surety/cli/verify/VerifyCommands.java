package dev.surety.cli.verify;

import dev.surety.cli.Command;
import dev.surety.cli.CommandGroup;
import java.util.List;

/// The commands that judge a change.
public final class VerifyCommands implements CommandGroup {
  @Override
  public String title() {
    return "Judge a change";
  }

  @Override
  public List<Command> commands() {
    return List.of(new VerifyCommand(), new ExplainCommand());
  }
}
