package dev.surety.cli.evidence.ticket;

import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Style;
import dev.surety.cli.Terminal;
import dev.surety.cli.Usage;
import dev.surety.cli.evidence.ledger.LedgerFlags;
import dev.surety.git.Commit;
import dev.surety.ticket.Closure;
import dev.surety.ticket.evidence.Gap;
import dev.surety.ticket.evidence.Observation;
import java.util.Collection;
import java.util.List;

public final class TicketDone implements Command {
  private static final Flag CHECK = Flag.toggle("check", "Only report; leave the ticket open.");

  private record Result(
      String ticket,
      String commit,
      boolean done,
      boolean closed,
      List<Gap> missing,
      Collection<Observation> evidence,
      List<String> selfAttested) {}

  @Override
  public Usage usage() {
    return new Usage(
        "ticket done",
        "ID",
        "List what a ticket still lacks, and close it when that is nothing.",
        "surety ticket done shop-4k2x9a",
        Subject.COMMIT,
        CHECK);
  }

  @Override
  public Exit run(Invocation call) {
    var subject = Subject.of(call);
    var commit = Subject.commit(call);
    // The checkout says nothing about a commit that was asked for by name.
    var readiness =
        call.has(Subject.COMMIT)
            ? subject.evidence().at(subject.id(), commit.id())
            : subject.evidence().inCheckout(subject.id(), commit.id());
    boolean closes = readiness.isDone() && !call.has(CHECK) && subject.onBoard().isPresent();
    if (closes && !subject.onBoard().orElseThrow().isClosed()) {
      var closure =
          new Closure(
              true,
              readiness.spec().orElseThrow().hash(),
              commit.id(),
              "Done on " + commit.shortId() + ", as its spec defines");
      TicketFlags.board(call).closeAsDone(subject.id(), closure);
    }
    var result =
        new Result(
            subject.id(),
            commit.id(),
            readiness.isDone(),
            closes,
            readiness.gaps(),
            readiness.observations().values(),
            readiness.selfAttested());
    call.print(result, out -> describe(out, result));
    return readiness.isDone() ? Exit.OK : Exit.REFUSED;
  }

  static void listMissing(Terminal out, List<Gap> gaps) {
    if (!gaps.isEmpty()) {
      out.write(Style.BOLD, "Missing").line("");
    }
    for (var gap : gaps) {
      out.line("  " + Terminal.oneLine(gap.message()));
      out.write(Style.DIM, "    " + Terminal.oneLine(gap.remedy())).line("");
    }
  }

  private static void describe(Terminal out, Result result) {
    out.table(
        result.evidence().stream()
            .map(seen -> List.of(seen.check(), seen.result().id(), seen.verifyBy()))
            .toList());
    listMissing(out, result.missing());
    LedgerFlags.listSelfAttested(out, result.selfAttested());
    var on = " on " + Commit.abbreviate(result.commit());
    out.line(
        result.ticket()
            + (result.done()
                ? " is done"
                    + on
                    + (result.closed() ? ", and closed." : ". The board was not changed.")
                : " is not done" + on + "."));
  }
}
