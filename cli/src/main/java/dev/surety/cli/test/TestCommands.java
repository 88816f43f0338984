package dev.surety.cli.test;

import dev.surety.cli.Command;
import dev.surety.cli.CommandGroup;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Rehearsal;
import dev.surety.config.Config;
import dev.surety.git.Git;
import java.util.List;

/// The commands under "Run tests".
public final class TestCommands implements CommandGroup {
  /// For every command that runs an agent, or code that one wrote.
  public static final Flag UNSANDBOXED =
      Flag.toggle(
          "unsandboxed",
          "Run without the sandbox, as suits a disposable container. Tokens are still stripped.");

  /// For the commands that also work outside one.
  public static boolean isInRepository(Invocation call) {
    return Git.in(call.host(), call.directory())
        .program(List.of("rev-parse", "--git-dir"))
        .run()
        .succeeded();
  }

  @Override
  public String title() {
    return "Run tests";
  }

  @Override
  public List<Command> commands() {
    return List.of(new TestCommand(), new DoctorCommand(), new CleanCommand());
  }

  @Override
  public void rehearse(Rehearsal rehearsal) {
    rehearsal.write(
        Config.FILE_NAME,
        "[test]\ncommand = '''echo '<testsuite><testcase classname=\"test_a\" name=\"b\"/></testsuite>' >{report}'''\n");
    rehearsal.write("test_a.py", "");
    rehearsal.commit("Add a test");
    rehearsal.run("test");
    rehearsal.run("test", "--json");
  }
}
