package dev.surety.gate;

import dev.surety.ledger.Ledger;
import dev.surety.ledger.LedgerRecord;
import dev.surety.ledger.Person;
import dev.surety.ledger.Signers;
import java.util.List;

/// People's releases of changes that wait. Each holds for one head only.
public record Approvals(Ledger ledger) {
  static final String KIND = "approval";

  record Approval(String head) {}

  /// Records an approval. `subject` is a request, as [Gate#subject] names it, or a ticket's id
  public LedgerRecord grant(String subject, String head, Person person) {
    return ledger.append(KIND, subject, person, new Approval(head));
  }

  /// The names of those whose approval of `head` counts.
  public List<String> of(String subject, String head, Signers signers) {
    return ledger.find(KIND, subject).stream()
        .filter(record ->
            record.actor().isHuman()
                && record.body(Approval.class).head().equals(head)
                && signers.standing(record).counts())
        .map(record -> record.actor().name())
        .toList();
  }
}
