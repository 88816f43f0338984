package dev.surety.cluster.flow;

import java.util.List;

/// What a worker can do for a trial.
///
/// @param slots how many units it does at once; 0 if it can do none
/// @param refusals why it leaves some or all of the work to others
public record Offer(String worker, int slots, List<String> refusals) {
  /// A refusal may quote a time or a port that differs with each try. Were that news, a worker that
  /// cannot fetch would fill the trial's history.
  public boolean saysMoreThan(Offer earlier) {
    return slots != earlier.slots || !gist().equals(earlier.gist());
  }

  private String gist() {
    return refusals.toString().replaceAll("\\d+", "");
  }
}
