package dev.surety.cli.access;

import dev.surety.cli.Command;
import dev.surety.cli.CommandGroup;
import java.util.List;

/// The commands under "Turn verdicts into access".
public final class AccessCommands implements CommandGroup {
  @Override
  public String title() {
    return "Turn verdicts into access";
  }

  @Override
  public List<Command> commands() {
    return List.of(
        new ApproveVerdict(),
        new ShowAccess(),
        new TailorAccess(),
        new ProbationCommand(),
        new DecideOnAgent(false),
        new DecideOnAgent(true));
  }
}
