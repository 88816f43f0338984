package dev.surety.gate;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.surety.config.Config;
import dev.surety.ledger.Ledger;
import dev.surety.ledger.Signers;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/// Every waiver and approval in a ledger, with its latest decisions and the guard's latest
/// refusals. All lists are newest first.
///
/// @param cutShort whether older decisions or refusals were left out
public record GateReport(
    List<WaiverRow> waivers,
    List<ApprovalRow> approvals,
    List<DecisionRow> decisions,
    List<RefusalRow> refusals,
    boolean cutShort) {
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

  /// A refusal by the guard, in the conversation that `session` names.
  public record RefusalRow(Instant time, String session, @JsonUnwrapped GuardRefusal refusal) {}

  public static GateReport of(Ledger ledger, Signers signers, Config config, int limit) {
    var now = ledger.repository().host().clock().instant();
    var waivers =
        new Waivers(ledger)
            .all(signers, config).stream()
                .map(entry ->
                    new WaiverRow(
                        entry.id(),
                        entry.time(),
                        state(entry, now),
                        entry.approver(),
                        entry.assurance(),
                        entry.waiver()));
    var approvals =
        ledger.find(Approvals.KIND).reversed().stream()
            .map(record ->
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
    var refused = ledger.newest(Optional.of(GuardRefusal.KIND), Optional.empty(), limit + 1);
    var refusals =
        refused.stream()
            .limit(limit)
            .map(record ->
                new RefusalRow(record.time(), record.subject(), record.body(GuardRefusal.class)));
    return new GateReport(
        waivers.toList(),
        approvals.toList(),
        decisions.toList(),
        refusals.toList(),
        Math.max(latest.size(), refused.size()) > limit);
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
