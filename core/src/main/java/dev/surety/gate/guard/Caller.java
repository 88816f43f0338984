package dev.surety.gate.guard;

/// The agent that a hook was called for.
///
/// @param isMain whether it is known not to be a sub-agent
public record Caller(String agent, String session, boolean isMain) {
  public static Caller of(String agent, Payload payload) {
    // Gemini CLI calls a sub-agent's hooks with its parent's fields.
    boolean isMain =
        !agent.equals("gemini")
            && payload.field("agent_id").isEmpty()
            && payload.field("agent_type").isEmpty();
    return new Caller(agent, payload.field("session_id"), isMain);
  }

  String name() {
    return session.isEmpty() ? agent : agent + ":" + session;
  }
}
