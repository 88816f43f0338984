package dev.surety.gate.guard;

/// The agent that a hook was called for.
public record Caller(String agent, String session, boolean isSubAgent) {
  public static Caller of(String agent, Payload payload) {
    return new Caller(agent, payload.field("session_id"), !payload.field("agent_id").isEmpty());
  }

  /// Gemini CLI calls a sub-agent's hooks with its parent's fields.
  boolean isSurelyMain() {
    return !isSubAgent && !agent.equals("gemini");
  }

  String name() {
    return session.isEmpty() ? agent : agent + ":" + session;
  }
}
