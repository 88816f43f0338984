package dev.surety.access;

import dev.surety.agent.Agent;
import dev.surety.agent.Run;
import dev.surety.agent.backend.CommandBackend;
import dev.surety.base.UserError;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;

/// Works out the least that an agent needs, from the tools that it really called.
public final class Tailor {
  private Tailor() {}

  /// From the calls in a trial and in the agent's other `runs`, such as on tickets and reviews.
  /// `settings` is the text of `surety.toml`.
  public static Proposal propose(Agent agent, Grant grant, List<Run> runs, String settings) {
    if (!grant.fingerprint().equals(agent.fingerprint())) {
      throw new UserError(
          agent.name()
              + " has been edited since its trial, so its calls then say nothing of it now",
          "Run `surety trial --agent " + agent.name() + "` first.");
    }
    var tried = grant.toolsUsed();
    if (tried == null) {
      throw new UserError(
          "No run of " + agent.name() + " reported its tool calls",
          "A command agent reports them by writing {\"tool_calls\": {\"NAME\": COUNT}} to the file $SURETY_USAGE.");
    }
    var calls = new TreeMap<>(tried);
    runs.stream()
        .filter(run ->
            run.trial() == null
                && run.agent().equals(agent.name())
                && run.fingerprint().equals(agent.fingerprint()))
        .map(run -> run.telemetry().toolCalls())
        .filter(Objects::nonNull)
        .forEach(counts -> counts.forEach((tool, count) -> calls.merge(tool, count, Long::sum)));
    calls.values().removeIf(count -> count == 0);

    var toolbox = Toolbox.of(agent, calls.keySet());
    var kept = toolbox.covering(calls.keySet());
    var dropped =
        toolbox.granted().stream().distinct().filter(tool -> !kept.contains(tool)).toList();
    var moot = new LinkedHashMap<String, String>();
    dropped.forEach(tool -> toolbox.moot(tool, kept).ifPresent(why -> moot.put(tool, why)));
    boolean unlimited = agent.tools() == null && agent.backend().equals(CommandBackend.ID);
    var edit =
        new SettingsEdit(
            settings,
            dropped.isEmpty() && !unlimited
                ? settings
                : ToolsSetting.written(settings, agent.name(), kept));
    return new Proposal(
        agent.name(),
        agent.fingerprint(),
        grant.trial(),
        calls,
        kept,
        dropped,
        calls.keySet().stream().filter(tool -> !toolbox.knows(tool)).toList(),
        moot,
        toolbox.caveats(),
        edit);
  }
}
