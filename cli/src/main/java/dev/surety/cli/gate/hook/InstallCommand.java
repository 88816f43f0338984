package dev.surety.cli.gate.hook;

import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Terminal;
import dev.surety.cli.Usage;
import dev.surety.gate.guard.install.AgentHooks;
import dev.surety.gate.guard.install.GitHook;
import dev.surety.gate.guard.install.Installation;
import dev.surety.gate.guard.shell.Word;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// `surety hook install` and `surety hook uninstall`.
record InstallCommand(boolean installs) implements Command {
  private static final Flag USER =
      Flag.toggle(
          "user", "Use your own settings, for every repository, in place of this repository's.");

  private record Result(String hook, String file, boolean changed) {}

  @Override
  public Usage usage() {
    return installs
        ? new Usage(
            "hook install",
            "[HOOK]...",
            "Install the guard for claude, codex, gemini or pre-push. By default, for the agents found.",
            "surety hook install claude pre-push",
            USER,
            HookCommand.OBSERVE)
        : new Usage(
            "hook uninstall",
            "[HOOK]...",
            "Remove the guard's hooks, and nothing else. By default, all of them.",
            "surety hook uninstall",
            USER);
  }

  @Override
  public Exit run(Invocation call) {
    var known =
        Stream.concat(
                AgentHooks.AGENTS.stream(), Stream.of(Hook.PRE_PUSH).filter(_ -> !call.has(USER)))
            .toList();
    for (var name : call.operands()) {
      if (!known.contains(name)) {
        throw call.misuse("HOOK must be one of " + String.join(", ", known) + ", not " + name);
      }
    }
    var names = !call.operands().isEmpty() ? call.operands() : installs ? agentsFound(call) : known;
    var results = new ArrayList<Result>();
    for (var name : names) {
      var place = place(call, name);
      boolean changed = installs ? place.install(command(call, name)) : place.uninstall();
      results.add(new Result(name, place.file().toString(), changed));
    }
    call.print(results, out -> describe(results, out));
    return Exit.OK;
  }

  private void describe(List<Result> results, Terminal out) {
    for (var result : results) {
      var state =
          installs
              ? (result.changed() ? "installed in " : "already in ")
              : (result.changed() ? "removed from " : "not in ");
      out.line(result.hook() + ": " + state + result.file());
      if (installs && result.hook().equals("codex")) {
        out.line("  Codex skips a hook until you trust it: start codex and review it with /hooks.");
      } else if (installs && result.hook().equals("gemini")) {
        out.line("  Gemini CLI loads a repository's hooks only in a trusted folder.");
      }
    }
  }

  private static List<String> agentsFound(Invocation call) {
    var found =
        AgentHooks.AGENTS.stream()
            .filter(agent ->
                call.host().find(agent).isPresent() || Files.exists(place(call, agent).file()))
            .toList();
    return found.isEmpty() ? AgentHooks.AGENTS : found;
  }

  private static Installation place(Invocation call, String name) {
    if (name.equals(Hook.PRE_PUSH)) {
      return GitHook.of(call.repository());
    }
    return AgentHooks.in(
        call.has(USER)
            ? AgentHooks.userFolder(call.host(), name)
            : call.repository().root().resolve("." + name),
        name);
  }

  /// The bare name, which also works in a teammate's clone, if the `PATH` has it.
  private static String command(Invocation call, String name) {
    var launcher =
        call.host().find("surety").isPresent()
            ? "surety"
            : System.getProperty("surety.launcher", "surety");
    return Word.literal(launcher.replace("/./", "/")).quoted()
        + " hook "
        + name
        + (call.has(HookCommand.OBSERVE) ? " --observe" : "");
  }
}
