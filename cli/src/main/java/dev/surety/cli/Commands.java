package dev.surety.cli;

import dev.surety.cli.access.AccessCommands;
import dev.surety.cli.agent.AgentCommands;
import dev.surety.cli.dashboard.DashboardCommands;
import dev.surety.cli.evidence.EvidenceCommands;
import dev.surety.cli.gate.GateCommands;
import dev.surety.cli.test.TestCommands;
import dev.surety.cli.trial.TrialCommands;
import dev.surety.cli.verify.VerifyCommands;
import dev.surety.cli.work.WorkCommands;
import java.util.List;

/// Every command.
final class Commands {
  static final List<CommandGroup> GROUPS =
      List.of(
          new VerifyCommands(),
          new TestCommands(),
          new TrialCommands(),
          new AccessCommands(),
          new AgentCommands(),
          new EvidenceCommands(),
          new WorkCommands(),
          new GateCommands(),
          new DashboardCommands(),
          new ShellCommands());

  private Commands() {}

  static List<Command> all() {
    return GROUPS.stream().flatMap(group -> group.commands().stream()).toList();
  }
}
