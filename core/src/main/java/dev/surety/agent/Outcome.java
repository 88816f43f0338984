package dev.surety.agent;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/// How a run ended. Finishing says nothing of whether the work was done: the tree does.
public enum Outcome {
  FINISHED,
  /// A rate limit, a server's fault, no network, a full disk, or a machine that slept.
  RETRY,
  CREDENTIALS,
  /// A usage limit, no credit, or the end of the caller's budget.
  QUOTA,
  CONTEXT,
  TIMEOUT,
  FAILED;

  /// An outage says nothing about the agent, and never counts against it.
  public boolean isOutage() {
    return this == RETRY || this == CREDENTIALS || this == QUOTA;
  }

  @JsonValue
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
