package dev.surety.cli.trial;

import dev.surety.cli.Command;
import dev.surety.cli.CommandGroup;
import dev.surety.cli.cluster.WorkerCommand;
import java.util.List;

/// The commands under "Audition an agent".
public final class TrialCommands implements CommandGroup {
  @Override
  public String title() {
    return "Audition an agent";
  }

  @Override
  public List<Command> commands() {
    return List.of(new TrialCommand(), new WorkerCommand());
  }
}
