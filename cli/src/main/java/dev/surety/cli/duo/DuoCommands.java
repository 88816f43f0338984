package dev.surety.cli.duo;

import dev.surety.cli.Command;
import dev.surety.cli.access.AskInGitLab;
import dev.surety.cli.init.InitCommand;
import java.util.List;

/// The commands that fit Surety into GitLab and into CI.
public final class DuoCommands {
  public static final List<Command> ALL =
      List.of(new AskInGitLab(), new DuoClean(), new GateRetry(), new InitCommand());

  private DuoCommands() {}
}
