package dev.surety.gate.guard;

import dev.surety.base.Secrets;
import java.util.List;

/// The guard's answer on one thing that a command would do.
///
/// @param reasons why, and for a refusal what to do instead
public record Ruling(String act, boolean allowed, List<String> reasons) {
  public Ruling {
    act = Secrets.redact(act);
    reasons = reasons.stream().map(Secrets::redact).toList();
  }

  static Ruling allow(Act act, String reason) {
    return new Ruling(act.description(), true, List.of(reason));
  }

  static Ruling refuse(Act act, String... reasons) {
    return new Ruling(act.description(), false, List.of(reasons));
  }

  public static boolean allAllow(List<Ruling> rulings) {
    return rulings.stream().allMatch(Ruling::allowed);
  }
}
