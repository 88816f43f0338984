package dev.surety.cli.dashboard;

import dev.surety.cli.Command;
import dev.surety.cli.CommandGroup;
import dev.surety.cli.Invocation;
import dev.surety.cli.Rehearsal;
import dev.surety.cli.demo.DemoCommand;
import dev.surety.cli.evidence.ledger.LedgerFlags;
import dev.surety.verify.Verifier;
import dev.surety.web.Sources;
import java.util.List;

/// The commands under "See the evidence".
public final class DashboardCommands implements CommandGroup {
  @Override
  public String title() {
    return "See the evidence";
  }

  @Override
  public List<Command> commands() {
    return List.of(new DemoCommand(), new StatusCommand(), new ServeCommand(), new SiteCommand());
  }

  @Override
  public void rehearse(Rehearsal rehearsal) {
    rehearsal.run("status");
  }

  static Sources sources(Invocation call) {
    return new Sources(
        call.repository(),
        call.store(),
        LedgerFlags.ledger(call),
        new CurrentAuthority(call),
        new Verifier(call.configOverride(), List.of()));
  }
}
