package dev.surety.cli.access;

import dev.surety.cli.Command;
import dev.surety.cli.CommandGroup;
import dev.surety.cli.duo.DuoCommands;
import java.util.List;
import java.util.stream.Stream;

/// The commands under "Turn verdicts into access".
public final class AccessCommands implements CommandGroup {
  @Override
  public String title() {
    return "Turn verdicts into access";
  }

  @Override
  public List<Command> commands() {
    var own =
        Stream.of(
            new ApproveVerdict(),
            new ShowAccess(),
            new TailorAccess(),
            new ProbationCommand(),
            new DecideOnAgent(false),
            new DecideOnAgent(true));
    return Stream.concat(own, DuoCommands.ALL.stream()).toList();
  }
}
