package dev.surety.cli.agent;

import dev.surety.agent.AgentRunner;
import dev.surety.agent.Run;
import dev.surety.agent.Runs;
import dev.surety.base.Json;
import dev.surety.base.UserError;
import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Invocation;
import dev.surety.cli.Terminal;
import dev.surety.cli.Usage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import tools.jackson.databind.node.ObjectNode;

/// `surety runs`.
final class RunsCommand implements Command {
  @Override
  public Usage usage() {
    return new Usage(
        "runs",
        "[ID]",
        "List the agents' runs, or show one with its telemetry and transcript.",
        "surety runs --agent claude --since 1d",
        RunChoice.flagsAfter());
  }

  @Override
  public Exit run(Invocation call) {
    var runs = new Runs(call.store());
    if (call.operands().isEmpty()) {
      var found = runs.list(RunChoice.of(call));
      call.print(found, out -> list(found, out));
      return Exit.OK;
    }
    var id = call.operands().getFirst();
    var run =
        runs.find(id)
            .orElseThrow(
                () -> new UserError("No run has the id " + id, "`surety runs` lists them."));
    ObjectNode json = Json.mapper().valueToTree(run);
    call.print(
        json.put("transcript", runs.transcript(id).toString()),
        out -> show(run, runs.transcript(id), out));
    return Exit.OK;
  }

  private static void list(List<Run> runs, Terminal out) {
    if (runs.isEmpty()) {
      out.line(RunChoice.NONE);
      return;
    }
    var rows =
        new ArrayList<>(
            List.of(List.of("RUN", "STARTED", "AGENT", "ROLE", "OUTCOME", "COST", "TIME")));
    for (var run : runs) {
      var used = run.telemetry();
      rows.add(
          List.of(
              run.id(),
              Figures.time(run.started()),
              run.agent(),
              run.role().id(),
              run.outcome().id(),
              Figures.cost(used.costUsd(), used.notionalCost()),
              Figures.seconds(used.durationMs()),
              run.openNetwork() ? "open network" : ""));
    }
    out.table(rows);
  }

  private static void show(Run run, Path transcript, Terminal out) {
    var used = run.telemetry();
    out.table(
        List.of(
            List.of("Agent", run.agent() + ", as " + run.role().id()),
            List.of(
                "Back end", run.backend() + " " + Objects.requireNonNullElse(used.version(), "")),
            List.of("Model", Figures.text(used.model())),
            List.of("Started", Figures.time(run.started())),
            List.of("Outcome", run.ending()),
            List.of("Stop reason", Figures.text(used.stopReason())),
            List.of("Tokens in", Figures.text(used.inputTokens())),
            List.of("  from the cache", Figures.text(used.cacheReadTokens())),
            List.of("  to the cache", Figures.text(used.cacheWriteTokens())),
            List.of("Tokens out", Figures.text(used.outputTokens())),
            List.of("Cost", Figures.cost(used.costUsd(), used.notionalCost())),
            List.of("Time", Figures.seconds(used.durationMs())),
            List.of("First tool call", Figures.seconds(used.firstToolMs())),
            List.of("Turns", Figures.text(used.turns())),
            List.of("Tool calls", Figures.text(used.toolCalls())),
            List.of("Retries", Figures.text(used.retries())),
            List.of("Transcript", transcript.toString())));
    if (run.openNetwork()) {
      out.line(AgentRunner.OPEN_NETWORK_NOTICE);
    }
    if (!run.claim().isEmpty()) {
      out.line("\n" + run.claim().indent(2).stripTrailing());
    }
  }
}
