package dev.surety.cli;

import java.util.List;

/// Commands that belong together, under one heading of the help.
public interface CommandGroup {
  String title();

  List<Command> commands();

  /// Runs the commands whose start-up matters, so that the launcher's AOT cache holds their code.
  default void rehearse(Rehearsal rehearsal) {}
}
