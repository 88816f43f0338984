package dev.surety.ledger;

import com.fasterxml.jackson.annotation.JsonProperty;

/// The first thing wrong with a chain. `problem` completes the sentence "Record 7 ...".
public record Break(String chain, long seq, String problem, boolean onRemote) {
  @JsonProperty
  public String message() {
    return "Record "
        + seq
        + " of chain "
        + chain
        + " "
        + problem
        + (onRemote ? " on the remote" : "");
  }

  @JsonProperty
  public String remedy() {
    return onRemote
        ? "git push REMOTE --delete "
            + ChainRefs.SHARED
            + chain
            + ", then surety ledger sync in the clone that has the true copy"
        : "surety ledger sync restores a copy that the remote has; otherwise surety ledger retire "
            + chain
            + " --human NAME";
  }
}
