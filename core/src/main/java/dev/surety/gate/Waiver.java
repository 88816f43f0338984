package dev.surety.gate;

import dev.surety.base.UserError;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.Stream;

/// Leave to merge one head of one request despite the reasons that it names.
///
/// @param excuses each a [Reason#excuse]
public record Waiver(
    String repository,
    int request,
    String head,
    List<String> excuses,
    String reason,
    String ticket) {
  public Waiver {
    excuses = List.copyOf(excuses);
  }

  /// Drafts a waiver for reasons that the decision holds now, so that none can be waived in
  /// advance.
  ///
  /// @param named each an excuse as the decision prints it, or only its check's or rule's name
  public static Waiver against(
      Decision decision, List<String> named, String reason, String ticket) {
    var open =
        decision.reasons().stream()
            .filter(Reason::stops)
            .map(Reason::excuse)
            .filter(excuse -> !excuse.isEmpty())
            .distinct()
            .toList();
    var excuses = new LinkedHashSet<String>();
    for (var name : named) {
      var matching = open.stream().filter(excuse -> goesBy(excuse, name)).toList();
      if (matching.isEmpty()) {
        throw new UserError(
            "Nothing that can be waived on request " + decision.request() + " is named " + name,
            open.isEmpty()
                ? "See `surety gate check " + decision.request() + "`."
                : "Name one of: " + String.join(", ", open) + ".");
      }
      excuses.addAll(matching);
    }
    return new Waiver(
        decision.repository(),
        decision.request(),
        decision.head(),
        List.copyOf(excuses),
        reason,
        ticket);
  }

  private static boolean goesBy(String excuse, String name) {
    var rule = name.startsWith("finding:") ? name : "finding:" + name;
    return Stream.of(name, "check:" + name, rule).anyMatch(excuse::equalsIgnoreCase)
        || excuse.startsWith(rule + ":");
  }
}
