package dev.surety.cli.gate.hook;

import dev.surety.base.UserError;
import dev.surety.cli.Invocation;
import dev.surety.cli.test.Checkup;
import dev.surety.cli.test.Diagnosis;
import dev.surety.gate.guard.install.AgentHooks;
import dev.surety.gate.guard.install.GitHook;
import dev.surety.gate.guard.install.Installation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// The guard's installed hooks. An agent goes ahead when its hook cannot start, and says nothing.
public final class HooksCheckup implements Checkup {
  private static final String TOPIC = "hooks";

  @Override
  public List<Diagnosis> examine(Invocation call) {
    var found = new ArrayList<Diagnosis>();
    for (var agent : AgentHooks.AGENTS) {
      Stream.of(
              call.repository().root().resolve("." + agent),
              AgentHooks.userFolder(call.host(), agent))
          .forEach(
              folder -> examine(call, agent, AgentHooks.in(folder, agent)).ifPresent(found::add));
    }
    examine(call, Hook.PRE_PUSH, GitHook.of(call.repository())).ifPresent(found::add);
    return found.isEmpty()
        ? List.of(
            Diagnosis.missing(
                TOPIC,
                "none is installed, so nothing stops an agent's merge",
                "Run `surety hook install`."))
        : found;
  }

  private static Optional<Diagnosis> examine(Invocation call, String name, Installation place) {
    try {
      return place
          .installed()
          .map(command -> describe(call, name + " in " + place.file(), command));
    } catch (UserError e) {
      return Optional.of(
          Diagnosis.missing(
              TOPIC,
              String.valueOf(e.getMessage()),
              "Look there for `surety hook " + name + "` yourself."));
    }
  }

  private static Diagnosis describe(Invocation call, String hook, String command) {
    var launcher = command.replaceFirst(" hook \\S+( --observe)?$", "").replace("'", "");
    // A path with a variable, written by hand, is known only to the agent's shell.
    boolean isLost =
        launcher.startsWith("/")
            ? !Files.isExecutable(Path.of(launcher))
            : launcher.equals("surety") && call.host().find(launcher).isEmpty();
    return isLost
        ? Diagnosis.broken(
            TOPIC,
            hook + " starts " + launcher + ", which cannot be found",
            "Put surety on your PATH, then install the hook again.")
        : Diagnosis.ok(TOPIC, hook + (command.endsWith("--observe") ? " only observes" : ""));
  }
}
