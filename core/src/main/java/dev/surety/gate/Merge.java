package dev.surety.gate;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.surety.forge.Forge;
import dev.surety.forge.ForgeError;
import dev.surety.forge.MergeMethod;
import dev.surety.forge.Pause;
import dev.surety.forge.Request;
import dev.surety.ledger.Actor;
import java.time.Duration;
import java.util.Locale;

/// What came of asking the forge to merge a request that the gate allowed.
///
/// @param commit the commit that the merge made, if it did
/// @param detail why it is not merged, if it is not
public record Merge(State state, String head, String commit, String detail) {
  private static final String KIND = "merge";
  private static final int CONFIRMATIONS = 4;

  /// How a merge ended.
  public enum State {
    MERGED,
    /// In a merge queue or train, which merges it later.
    QUEUED,
    REFUSED,
    /// The forge neither refused nor shows the request as merged.
    UNCONFIRMED;

    @JsonValue
    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /// Merges at the decision's head, confirms the result and records it. The call is never repeated:
  /// one that timed out may have worked, so the request is read instead.
  ///
  /// @param posts whether to turn the gate's status green first, even where no waiver needs that
  public static Merge perform(Gate gate, Decision admitted, MergeMethod method, boolean posts) {
    if (!admitted.allows()) {
      throw new IllegalArgumentException("Only an allowed request is merged");
    }
    boolean green = posts || admitted.needsStatus();
    if (green) {
      gate.post(admitted, Forge.Status.SUCCESS, admitted.summary());
    }
    var merge = attempt(gate.forge(), admitted, method);
    gate.ledger().append(KIND, gate.subject(admitted.request()), Actor.SURETY, merge);
    boolean failed = merge.state == State.REFUSED || merge.state == State.UNCONFIRMED;
    if (green && failed && !admitted.waivers().isEmpty()) {
      gate.post(admitted, Forge.Status.FAILURE, "The waiver is used up.");
    }
    return merge;
  }

  private static Merge attempt(Forge forge, Decision admitted, MergeMethod method) {
    try {
      return forge.merge(admitted.request(), admitted.head(), method)
          ? new Merge(State.QUEUED, admitted.head(), "", "")
          : confirm(forge, admitted, "The forge accepted the merge");
    } catch (ForgeError e) {
      var message = String.valueOf(e.getMessage());
      return e.isRefusal()
          ? new Merge(State.REFUSED, admitted.head(), "", message)
          : confirm(forge, admitted, message);
    }
  }

  private static Merge confirm(Forge forge, Decision admitted, String story) {
    var ending = ", but the request does not show as merged at this head";
    for (int attempt = 0; attempt < CONFIRMATIONS; attempt++) {
      Pause.of(Duration.ofMillis(300).multipliedBy(attempt));
      try {
        var request = forge.request(admitted.request());
        if (request.state() == Request.State.MERGED && request.head().equals(admitted.head())) {
          return new Merge(State.MERGED, admitted.head(), request.mergeCommit(), "");
        }
      } catch (ForgeError e) {
        ending = ", and then " + e.getMessage();
        break;
      }
    }
    return new Merge(State.UNCONFIRMED, admitted.head(), "", story + ending);
  }
}
