package dev.surety.cli.gate;

import dev.surety.cli.Command;
import dev.surety.cli.CommandGroup;
import dev.surety.cli.Rehearsal;
import dev.surety.cli.gate.hook.HookCommands;
import java.util.List;
import java.util.stream.Stream;

/// The commands under "Guard merges".
public final class GateCommands implements CommandGroup {
  @Override
  public String title() {
    return "Guard merges";
  }

  @Override
  public List<Command> commands() {
    var own =
        List.<Command>of(
            new CheckCommand(),
            new MergeCommand(),
            new WaiveCommand(),
            new ReportCommand(),
            new ApproveCommand());
    return Stream.concat(own.stream(), HookCommands.all().stream()).toList();
  }

  @Override
  public void rehearse(Rehearsal rehearsal) {
    HookCommands.rehearse(rehearsal);
  }
}
