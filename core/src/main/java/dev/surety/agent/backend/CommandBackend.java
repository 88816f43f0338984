package dev.surety.agent.backend;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.agent.Agent;
import dev.surety.agent.Outcome;
import dev.surety.agent.TokenCounts;
import dev.surety.base.Host;
import dev.surety.base.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/// Any program: it starts in the workspace, reads the prompt from standard input, and prints its
/// claim.
public final class CommandBackend implements Backend {
  public static final String ID = "command";

  /// The folder of the outbox that takes review suggestions.
  public static final String SUGGESTIONS = "suggestions";

  private static final String USAGE = "usage.json";

  @Override
  public String id() {
    return ID;
  }

  @Override
  public String installation() {
    return "";
  }

  @Override
  public String signIn() {
    return "Pass the program its credentials with the agent's `env` setting.";
  }

  @Override
  public Account account(Agent agent, Host host) {
    return new Account(
        agent.family(),
        Map.of(),
        List.of(),
        Optional.empty(),
        Optional.empty(),
        false,
        Json.mapper().createObjectNode());
  }

  @Override
  public Launch launch(Assignment assignment, Account account) {
    var variables = new HashMap<String, String>();
    variables.put("SURETY_SUGGESTIONS", assignment.outbox().resolve(SUGGESTIONS).toString());
    variables.put("SURETY_USAGE", assignment.outbox().resolve(USAGE).toString());
    var agent = assignment.agent();
    Optional.ofNullable(agent.model()).ifPresent(model -> variables.put("SURETY_MODEL", model));
    Optional.ofNullable(agent.tools())
        .ifPresent(tools -> variables.put("SURETY_TOOLS", String.join(",", tools)));
    var preamble = assignment.instructions().isEmpty() ? "" : assignment.instructions() + "\n\n";
    return new Launch(List.of(), variables, Map.of(), preamble + assignment.prompt());
  }

  @Override
  public OutputReading reading(Assignment assignment) {
    return new Printed(assignment.outbox().resolve(USAGE));
  }

  private static final class Printed extends OutputReading {
    private final Path usage;

    Printed(Path usage) {
      this.usage = usage;
    }

    @Override
    void text(String line) {
      sayMore(line + "\n");
    }

    @Override
    void event(JsonNode used) {
      tokens =
          new TokenCounts(
              count(used, "input_tokens"), count(used, "output_tokens"),
              count(used, "cache_read_tokens"), count(used, "cache_write_tokens"));
      costUsd = amount(used, "cost_usd");
      turns = count(used, "turns");
      model = textOrNull(used, "model");
      version = textOrNull(used, "version");
      var calls = used.path("tool_calls");
      for (var tool : calls.propertyNames()) {
        Optional.ofNullable(count(calls, tool)).ifPresent(times -> countTools().put(tool, times));
      }
    }

    @Override
    public synchronized boolean reachedModel() {
      return true;
    }

    /// The statuses of `sysexits.h` let a program report an outage.
    @Override
    Ending conclude(int exitCode, String stderr) {
      readUsage();
      stopReason = "exit " + exitCode;
      var last = Ending.lastLine(stderr);
      var detail = "Ended with status " + exitCode + (last.isEmpty() ? "" : ": " + last);
      return switch (exitCode) {
        case 0 -> Ending.FINISHED;
        case 69 -> new Ending(Outcome.QUOTA, detail, true);
        case 75 -> new Ending(Outcome.RETRY, detail, true);
        case 77 -> new Ending(Outcome.CREDENTIALS, detail, true);
        default -> new Ending(Outcome.FAILED, detail, false);
      };
    }

    private void readUsage() {
      if (Files.isRegularFile(usage, LinkOption.NOFOLLOW_LINKS)) {
        try (var stream = Files.newInputStream(usage)) {
          object(new String(stream.readNBytes(16 << 10), UTF_8)).ifPresent(this::event);
        } catch (IOException _) {
          // The figures stay unknown.
        }
      }
    }
  }
}
