package dev.surety.access;

import dev.surety.ledger.Ledger;
import dev.surety.ledger.LedgerRecord;
import dev.surety.ledger.Person;
import dev.surety.ledger.Signers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// A smaller set of tools for an agent. It changes nothing until a person approves it.
///
/// @param used calls by name
/// @param tools the proposed setting
/// @param unknown the used tools that Surety cannot place
/// @param moot by dropped tool, why that takes nothing away
public record Proposal(
    String agent,
    String fingerprint,
    String trial,
    Map<String, Long> used,
    List<String> tools,
    List<String> dropped,
    List<String> unknown,
    Map<String, String> moot,
    List<String> caveats,
    SettingsEdit diff) {
  private static final String KIND = "tailoring";

  public boolean changesAnything() {
    return !diff.before().equals(diff.after());
  }

  /// In plain words, with the diff.
  public String text() {
    var calls =
        used.entrySet().stream().map(call -> call.getKey() + " (" + call.getValue() + ")").toList();
    var lines = new ArrayList<String>();
    lines.add(agent + " called: " + listed(calls) + ".");
    lines.add("Keep: " + listed(tools) + ".");
    lines.add("Drop: " + listed(dropped) + ".");
    moot.forEach((tool, why) -> lines.add("Dropping " + tool + " is moot: " + why + "."));
    if (!unknown.isEmpty()) {
      lines.add(
          "Unknown: "
              + listed(unknown)
              + ". Surety cannot tell what such a tool needs, so check that it still works.");
    }
    lines.addAll(caveats);
    lines.replaceAll(line -> line.replaceAll("\\R", " "));
    lines.add("");
    lines.add(
        changesAnything()
            ? diff.unified().stripTrailing()
            : "It uses all that it has, so there is nothing to change.");
    return String.join("\n", lines);
  }

  /// Records the person's approval, then edits the settings file if that approval counts.
  public LedgerRecord apply(Path file, Ledger ledger, Signers signers, Person person) {
    diff.requireFitting(file);
    var record = ledger.append(KIND, agent, person, this);
    if (signers.standing(record).counts()) {
      diff.applyTo(file);
    }
    return record;
  }

  private static String listed(List<String> names) {
    return names.isEmpty() ? "nothing" : String.join(", ", names);
  }
}
