package dev.surety.cli.evidence.ledger;

import dev.surety.base.Plural;
import dev.surety.cli.Invocation;
import dev.surety.cli.test.Checkup;
import dev.surety.cli.test.Diagnosis;
import dev.surety.ledger.Tip;
import java.nio.file.Files;
import java.util.List;

/// Whether the ledger is whole.
public final class LedgerCheckup implements Checkup {
  private static final String TOPIC = "ledger";

  @Override
  public List<Diagnosis> examine(Invocation call) {
    if (!Files.isDirectory(call.repository().stateDirectory())) {
      return List.of(Diagnosis.ok(TOPIC, "empty"));
    }
    var ledger = LedgerFlags.ledger(call);
    var breaks = ledger.breaksInFull();
    if (!breaks.isEmpty()) {
      return breaks.stream()
          .map(found -> Diagnosis.broken(TOPIC, found.message(), found.remedy()))
          .toList();
    }
    long records = ledger.tips().stream().mapToLong(Tip::length).sum();
    return List.of(
        Diagnosis.ok(TOPIC, records == 0 ? "empty" : Plural.of(records, "record") + ", intact"));
  }
}
