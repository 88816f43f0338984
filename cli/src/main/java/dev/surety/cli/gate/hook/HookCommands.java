package dev.surety.cli.gate.hook;

import dev.surety.cli.Command;
import dev.surety.cli.Rehearsal;
import java.util.List;

/// The guard's commands.
public final class HookCommands {
  private HookCommands() {}

  public static List<Command> all() {
    return List.of();
  }

  public static void rehearse(Rehearsal rehearsal) {}
}
