package dev.surety.cli.gate;

import dev.surety.base.Plural;
import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Style;
import dev.surety.cli.Terminal;
import dev.surety.cli.Usage;
import dev.surety.cli.evidence.ledger.Base;
import dev.surety.cli.evidence.ledger.LedgerFlags;
import dev.surety.gate.GateReport;
import dev.surety.git.Commit;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;

/// `surety gate report`.
final class ReportCommand implements Command {
  private static final Flag LIMIT =
      Flag.value("limit", "N", "How many decisions and refusals to list. By default, 20.");

  @Override
  public Usage usage() {
    return new Usage(
        "gate report",
        "",
        "List the waivers, approvals, decisions and guard refusals in this clone's ledger.",
        "surety gate report --limit 50",
        LIMIT);
  }

  @Override
  public Exit run(Invocation call) {
    var base = Base.of(call);
    var ledger = LedgerFlags.ledger(call);
    var report = GateReport.of(ledger, base.signers(), base.config(), call.count(LIMIT).orElse(20));
    call.print(report, out -> write(report, out));
    ledger
        .breaks()
        .forEach(broken ->
            Deciding.warn(call, "Records are missing from this report. " + broken.message()));
    return Exit.OK;
  }

  private static void write(GateReport report, Terminal out) {
    section(
        out,
        "waiver",
        List.of(
            "ID", "ISSUED", "REQUEST", "HEAD", "STATE", "APPROVER", "EXCUSES", "TICKET", "REASON"),
        report.waivers().stream()
            .map(row ->
                List.of(
                    row.id(),
                    minute(row.time()),
                    row.waiver().repository() + "#" + row.waiver().request(),
                    Commit.abbreviate(row.waiver().head()),
                    row.state(),
                    row.approver() + " (" + row.assurance().id() + ")",
                    String.join(", ", row.waiver().excuses()),
                    row.waiver().ticket(),
                    row.waiver().reason()))
            .toList());
    out.line("");
    section(
        out,
        "approval",
        List.of("GIVEN", "FOR", "HEAD", "APPROVER"),
        report.approvals().stream()
            .map(row ->
                List.of(
                    minute(row.time()),
                    row.subject(),
                    Commit.abbreviate(row.head()),
                    row.approver()
                        + " ("
                        + row.assurance().id()
                        + (row.counts() ? ")" : ", not counted)")))
            .toList());
    out.line("");
    section(
        out,
        "decision",
        List.of("MADE", "REQUEST", "HEAD", "OUTCOME", "WHY"),
        report.decisions().stream()
            .map(row ->
                List.of(
                    minute(row.time()),
                    DecisionText.name(row.decision()),
                    Commit.abbreviate(row.decision().head()),
                    row.decision().outcome().id(),
                    row.decision().summary()))
            .toList());
    out.line("");
    section(
        out,
        "guard refusal",
        List.of("MADE", "SESSION", "MODE", "WHAT"),
        report.refusals().stream()
            .map(row ->
                List.of(
                    minute(row.time()),
                    row.session(),
                    row.refusal().enforced() ? "enforced" : "observed",
                    String.join("; ", row.refusal().acts())))
            .toList());
    if (report.cutShort()) {
      out.line("Older records are left out. Raise --limit to see them.");
    }
  }

  private static void section(
      Terminal out, String noun, List<String> headings, List<List<String>> rows) {
    out.write(Style.BOLD, Plural.of(rows.size(), noun)).line("");
    if (!rows.isEmpty()) {
      out.table(Stream.concat(Stream.of(headings), rows.stream()).toList());
    }
  }

  private static String minute(Instant time) {
    return time.truncatedTo(ChronoUnit.MINUTES).toString().replace(":00Z", "Z");
  }
}
