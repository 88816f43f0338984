package dev.surety.agent.backend;

import dev.surety.agent.Agent;
import dev.surety.base.UserError;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// Every back end.
public final class Backends {
  /// The vendors' CLIs.
  public static final List<Backend> CLIS =
      List.of(new ClaudeBackend(), new CodexBackend(), new GeminiBackend(), new OpenCodeBackend());

  private Backends() {}

  public static Optional<Backend> find(String id) {
    return Stream.concat(CLIS.stream(), Stream.of(new CommandBackend()))
        .filter(backend -> backend.id().equals(id))
        .findFirst();
  }

  public static Backend of(Agent agent) {
    return find(agent.backend())
        .orElseThrow(() ->
            new UserError(
                "The agent " + agent.name() + " runs inside GitLab, so only a trial can start it",
                "Choose another agent for this job."));
  }
}
