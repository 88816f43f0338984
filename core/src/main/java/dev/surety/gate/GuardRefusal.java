package dev.surety.gate;

import java.util.List;

/// The ledger's record of a command that the guard stopped, or would have.
///
/// @param enforced false when the guard was only observing
/// @param acts what the command would have done, one line each
public record GuardRefusal(boolean enforced, List<String> acts) {
  public static final String KIND = "refusal";

  public GuardRefusal {
    acts = List.copyOf(acts);
  }
}
