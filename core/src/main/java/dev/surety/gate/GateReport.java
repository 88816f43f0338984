package dev.surety.gate;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.surety.config.Config;
import dev.surety.ledger.Ledger;
import dev.surety.ledger.Signers;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/// Every waiver and approval in a ledger, and its latest decisions. All lists are newest first.
///
/// @param moreDecisions whether older decisions were left out
public record GateReport(
    List<WaiverRow> waivers,
    List<ApprovalRow> approvals,
    List<DecisionRow> decisions,
    boolean moreDecisions) {
  /// A waiver, whose `state` is `unused`, `used`, `expired` or `not counted`.
  public record WaiverRow(
      String id,
      Instant time,
      String state,
      String approver,
      Assurance assurance,
      @JsonUnwrapped Waiver waiver) {}

  /// An approval, whose `subject` is a request or a ticket.
  public record ApprovalRow(
      Instant time,
      String subject,
      String head,
      String approver,
      Assurance assurance,
      boolean counts) {}

  /// A decision, and when it was made.
  public record DecisionRow(Instant time, @JsonUnwrapped Decision decision) {}

  public static GateReport of(Ledger ledger, Signers signers, Config config, int limit) {
    var now = ledger.repository().host().clock().instant();
    var waivers =
        new Waivers(ledger)
            .all(signers, config).stream()
                .map(
                    entry ->
                        new WaiverRow(
                            entry.id(),
                            entry.time(),
                            state(entry, now),
                            entry.approver(),
                            entry.assurance(),
                            entry.waiver()));
    var approvals =
        ledger.find(Approvals.KIND).reversed().stream()
            .map(
                record ->
                    new ApprovalRow(
                        record.time(),
                        record.subject(),
                        record.body(Approvals.Approval.class).head(),
                        record.actor().name(),
                        Assurance.of(record, signers),
                        record.actor().isHuman() && signers.standing(record).counts()));
    var latest = ledger.newest(Optional.of(Decision.KIND), Optional.empty(), limit + 1);
    var decisions =
        latest.stream()
            .limit(limit)
            .map(record -> new DecisionRow(record.time(), record.body(Decision.class)));
    return new GateReport(
        waivers.toList(), approvals.toList(), decisions.toList(), latest.size() > limit);
  }

  private static String state(Waivers.Entry entry, Instant now) {
    if (entry.used()) {
      return "used";
    }
    if (!entry.counts()) {
      return "not counted";
    }
    return entry.isCurrent(now) ? "unused" : "expired";
  }
}
