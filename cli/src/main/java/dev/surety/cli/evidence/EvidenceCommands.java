package dev.surety.cli.evidence;

import dev.surety.cli.Command;
import dev.surety.cli.CommandGroup;
import java.util.List;

/// The commands under "Define done, and record the evidence".
public final class EvidenceCommands implements CommandGroup {
  @Override
  public String title() {
    return "Define done, and record the evidence";
  }

  @Override
  public List<Command> commands() {
    return List.of();
  }
}
