package dev.surety.cli.duo;

import dev.surety.base.Json;
import dev.surety.base.UserError;
import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Usage;
import dev.surety.cli.gate.NamedRequest;
import dev.surety.forge.ForgeKind;
import dev.surety.forge.JobRetry;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/// `surety gate retry`.
final class GateRetry implements Command {
  private static final Flag EVENT =
      Flag.value(
          "event",
          "FILE",
          "Take the request from a webhook's payload, and act only if its description or approvals changed.");

  @Override
  public Usage usage() {
    return new Usage(
        "gate retry",
        "[PR]",
        "Have a GitLab request's pipeline run its surety-verify and surety-gate jobs again.",
        "surety gate retry 7",
        EVENT,
        NamedRequest.REPO);
  }

  @Override
  public Exit run(Invocation call) {
    if (call.has(EVENT) != call.operands().isEmpty()) {
      throw call.misuse("Name either a request or an --event");
    }
    var request =
        call.has(EVENT)
            ? JobRetry.requestOf(event(call)).map(String::valueOf)
            : Optional.of(call.operands().getFirst());
    var retried = request.map(typed -> retry(call, NamedRequest.of(call, typed))).orElse(List.of());
    call.print(
        Map.of("retried", retried),
        out ->
            out.line(
                retried.isEmpty()
                    ? "No job needs to run again."
                    : "Retried " + String.join(" and ", retried) + "."));
    return Exit.OK;
  }

  private static List<String> retry(Invocation call, NamedRequest named) {
    var project = named.forge().project();
    if (project.kind() != ForgeKind.GITLAB) {
      throw new UserError(
          project.url() + " is not on GitLab",
          "Run `surety gate check " + named.number() + " --post` instead.");
    }
    return new JobRetry(call.host(), project)
        .retry(named.number(), List.of("surety-verify", "surety-gate"));
  }

  private static JsonNode event(Invocation call) {
    try {
      return Json.tree(call.read(call.required(EVENT), 16));
    } catch (JacksonException e) {
      throw new UserError(
          call.required(EVENT) + " is not JSON", "Pass the file that $TRIGGER_PAYLOAD names.", e);
    }
  }
}
