package dev.surety.gate;

import dev.surety.base.UserError;
import dev.surety.config.Config;
import dev.surety.config.GateSettings;
import dev.surety.ledger.Actor;
import dev.surety.ledger.Ledger;
import dev.surety.ledger.LedgerRecord;
import dev.surety.ledger.Person;
import dev.surety.ledger.Signers;
import dev.surety.ledger.SingleUse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/// The waivers in a ledger.
public record Waivers(Ledger ledger) {
  public static final Duration LIFE = Duration.ofHours(24);
  private static final String KIND = "waiver";

  /// Clocks differ, but a waiver dated further ahead would outlive its day.
  private static final Duration SKEW = Duration.ofMinutes(5);

  /// A waiver with what the ledger knows of it.
  ///
  /// @param counts whether the base's signers and settings accept its approver
  public record Entry(
      String id,
      Instant time,
      String approver,
      Assurance assurance,
      boolean counts,
      boolean used,
      Waiver waiver) {
    boolean excuses(Reason reason, String head, Instant now) {
      return reason.stops()
          && !reason.excuse().isEmpty()
          && waiver.excuses().contains(reason.excuse())
          && waiver.head().equals(head)
          && isCurrent(now);
    }

    boolean isCurrent(Instant now) {
      return now.isBefore(time.plus(LIFE)) && time.isBefore(now.plus(SKEW));
    }
  }

  private record Use(String repository, int request, String head) {}

  public LedgerRecord issue(Waiver waiver, Person approver) {
    return ledger.append(
        KIND, Decision.subject(waiver.repository(), waiver.request()), approver, waiver);
  }

  /// Issues a waiver on the word of the main agent, as the guard saw it given.
  public LedgerRecord issueStamped(Waiver waiver, String agent) {
    return ledger.append(
        KIND, Decision.subject(waiver.repository(), waiver.request()), Actor.agent(agent), waiver);
  }

  /// Newest first.
  List<Entry> all(Signers signers, Config config) {
    return entries(ledger.find(KIND), signers, config);
  }

  List<Entry> usable(String subject, Signers signers, Config config) {
    return entries(ledger.find(KIND, subject), signers, config).stream()
        .filter(entry -> entry.counts() && !entry.used())
        .toList();
  }

  private List<Entry> entries(List<LedgerRecord> records, Signers signers, Config config) {
    return records.reversed().stream()
        .map(record ->
            new Entry(
                record.id(),
                record.time(),
                record.actor().name(),
                Assurance.of(record, signers),
                record.actor().isHuman()
                    ? signers.standing(record).counts()
                    : config.get(GateSettings.AGENT_WAIVERS),
                SingleUse.spending(ledger, record).isPresent(),
                record.body(Waiver.class)))
        .toList();
  }

  /// Spends every waiver that a decision relies on, or says why it may not rely on them.
  Optional<Reason> spend(Decision decision, String remote) {
    var use = new Use(decision.repository(), decision.request(), decision.head());
    var records = ledger.find(KIND, Decision.subject(decision.repository(), decision.request()));
    try {
      for (var id : decision.waivers()) {
        var record = records.stream().filter(found -> found.id().equals(id)).findFirst();
        if (record.isEmpty() || !SingleUse.spend(ledger, record.get(), Optional.of(remote), use)) {
          return Optional.of(
              Reason.block(
                  "waiver-spent",
                  "The waiver " + id + " has been used already",
                  "Ask for a new one."));
        }
      }
      return Optional.empty();
    } catch (UserError e) {
      return Optional.of(Reason.of("ledger", "The waiver could not be marked as used", e));
    }
  }
}
