package dev.surety.web.view;

import dev.surety.base.Json;
import dev.surety.gate.GateReport;
import dev.surety.ledger.Actor;
import dev.surety.ledger.Break;
import dev.surety.ledger.LedgerRecord;
import dev.surety.ledger.Standing;
import dev.surety.ledger.Tip;
import dev.surety.web.Route;
import dev.surety.web.Sources;
import dev.surety.web.Words;
import java.util.List;
import java.util.Optional;

/// The ledger's chains and a page of its records.
///
/// @param gate the waivers and decisions; empty on a later or filtered page
public record LedgerView(
    List<Tip> chains,
    List<Break> breaks,
    boolean hasSigners,
    Optional<GateReport> gate,
    List<Row> records,
    boolean more) {
  /// A record, and how far the name on it can be trusted.
  public record Row(LedgerRecord entry, Standing standing) {
    public String body() {
      return Words.clipped(Json.tree(entry.statement().body()).toPrettyString(), 4_000);
    }

    /// What Surety saw for itself has nobody to vouch for it.
    public String trust() {
      return entry.actor().equals(Actor.SURETY) ? "observed" : standing.label();
    }
  }

  /// How many waivers and decisions are listed. The rest are among the records.
  public static final int LISTED = 20;

  private static final int RECORDS = 50;

  public static LedgerView of(Sources sources, Route route) {
    var ledger = sources.ledger();
    var authority = sources.authority().get();
    var records =
        ledger.newest(
            given(route, "kind"), given(route, "subject"), route.offset(RECORDS), RECORDS + 1);
    return new LedgerView(
        ledger.tips(),
        ledger.breaks(),
        authority.signers().configured(),
        route.query().isEmpty()
            ? Optional.of(GateReport.of(ledger, authority.signers(), authority.config(), LISTED))
            : Optional.empty(),
        records.stream()
            .limit(RECORDS)
            .map(record -> new Row(record, authority.signers().standing(record)))
            .toList(),
        records.size() > RECORDS);
  }

  public boolean isBroken(Tip chain) {
    return breaks.stream().anyMatch(broken -> broken.chain().equals(chain.chain()));
  }

  private static Optional<String> given(Route route, String name) {
    return Optional.ofNullable(route.query().get(name));
  }
}
