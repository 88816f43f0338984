package dev.surety.cli.evidence.ledger;

import dev.surety.base.UserError;
import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Style;
import dev.surety.cli.Terminal;
import dev.surety.cli.Usage;
import dev.surety.ledger.Actor;
import dev.surety.ledger.Ledger;
import dev.surety.ledger.LedgerRecord;
import dev.surety.ledger.Signers;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

public final class LedgerShow implements Command {
  private static final int USUAL_LIMIT = 50;
  private static final Flag KIND =
      Flag.value("kind", "KIND", "Only records of this kind, such as review or evidence.");
  private static final Flag SUBJECT =
      Flag.value("subject", "TEXT", "Only records about this ticket, spec hash or other subject.");
  private static final Flag LIMIT =
      Flag.value("limit", "N", "The newest N; 0 for all. Text shows 50 by default, and JSON all.")
          .withLetter('n');

  @Override
  public Usage usage() {
    return new Usage(
        "ledger show",
        "[RECORD]",
        "List the honoured records, or show one in full.",
        "surety ledger show --kind review",
        KIND,
        SUBJECT,
        LIMIT);
  }

  @Override
  public Exit run(Invocation call) {
    var ledger = LedgerFlags.ledger(call);
    var signers = Base.of(call).signers();
    var breaks = ledger.breaksInFull();
    if (call.operands().isEmpty()) {
      list(call, ledger, signers);
    } else {
      var record = find(ledger, call.operands().getFirst());
      var shown =
          describe(record, signers)
              .put(
                  "honoured",
                  breaks.stream().noneMatch(found -> found.chain().equals(record.chain())));
      call.print(shown, out -> writeFields(out, "", shown));
    }
    return LedgerFlags.reportBreaks(call, breaks);
  }

  private static void list(Invocation call, Ledger ledger, Signers signers) {
    int asked = call.count(LIMIT).orElse(call.wantsJson() ? 0 : USUAL_LIMIT);
    int limit = asked == 0 ? Integer.MAX_VALUE - 1 : asked;
    var newest = ledger.newest(call.value(KIND), call.value(SUBJECT), limit + 1);
    var records = newest.subList(0, Math.min(limit, newest.size())).reversed();
    if (call.wantsJson()) {
      call.out().raw("[");
      for (int i = 0; i < records.size(); i++) {
        call.out().raw((i == 0 ? "" : ",") + describe(records.get(i), signers));
      }
      call.out().raw("]\n");
      return;
    }
    if (records.isEmpty()) {
      call.out().line("No records.");
    }
    var groups =
        records.stream()
            .collect(
                Collectors.groupingBy(
                    record -> heading(record, signers), TreeMap::new, Collectors.toList()));
    groups.forEach((heading, group) -> {
      call.out().write(Style.BOLD, heading).line("");
      call.out().table(group.stream().map(LedgerShow::row).toList());
    });
    if (newest.size() > limit) {
      call.out().line("Older records were left out. --limit 0 lists them all.");
    }
  }

  private static String heading(LedgerRecord record, Signers signers) {
    return switch (signers.standing(record)) {
      case SIGNED -> "Signed";
      case SELF_ATTESTED ->
          record.actor().equals(Actor.SURETY) ? "Observed by Surety" : "Self-attested";
      case NOT_COUNTED -> "Not counted: no allowed signature";
    };
  }

  private static List<String> row(LedgerRecord record) {
    var time = record.time().truncatedTo(ChronoUnit.SECONDS).toString();
    return List.of(
        "  " + record.id(), time, record.kind(), record.subject(), record.actor().toString());
  }

  private static LedgerRecord find(Ledger ledger, String id) {
    var found = new ArrayList<LedgerRecord>();
    ledger.forEach(record -> {
      if (record.id().equals(id)) {
        found.add(record);
      }
    });
    return found.stream()
        .findFirst()
        .orElseThrow(() ->
            new UserError(
                "No record has the id " + id,
                "Run `surety ledger sync`, then `surety ledger show` for the ids."));
  }

  private static ObjectNode describe(LedgerRecord record, Signers signers) {
    return record.asJson().put("standing", signers.standing(record).label());
  }

  private static void writeFields(Terminal out, String indent, JsonNode node) {
    for (var field : node.properties()) {
      var value = field.getValue();
      out.write(Style.DIM, indent + Terminal.oneLine(field.getKey()) + ": ");
      if (value.isObject()) {
        out.line("");
        writeFields(out, indent + "  ", value);
      } else {
        out.line(
            (value.isString() ? value.asString().strip() : value.toString())
                .replace("\n", "\n" + indent + "  | "));
      }
    }
  }
}
