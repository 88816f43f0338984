package dev.surety.cli.evidence.ticket;

import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Style;
import dev.surety.cli.Terminal;
import dev.surety.cli.Usage;
import dev.surety.cli.evidence.ledger.LedgerFlags;
import dev.surety.cli.test.TestCommands;
import dev.surety.git.Commit;
import dev.surety.sandbox.Sandbox;
import dev.surety.spec.Check;
import dev.surety.testrun.TestRunner;
import dev.surety.testrun.Trust;
import dev.surety.ticket.evidence.CheckRunner;
import dev.surety.ticket.evidence.Gap;
import dev.surety.ticket.evidence.Observation;
import java.util.List;
import java.util.stream.Stream;

public final class TicketEvidenceCommand implements Command {
  private static final int LOG_LINES = 12;
  private static final Flag CHECK =
      Flag.value(
          "check",
          "IDS",
          "Only these criteria or negative cases. A note or file needs exactly one.");

  private record Result(
      String ticket, String commit, List<Observation> evidence, List<Gap> missing) {}

  @Override
  public Usage usage() {
    return new Usage(
        "ticket evidence",
        "ID",
        "Run the spec's checks on one commit, or vouch for a manual one.",
        "surety ticket evidence shop-4k2x9a",
        Subject.COMMIT,
        CHECK,
        TestCommands.UNSANDBOXED,
        Notes.NOTE,
        Notes.FILE,
        LedgerFlags.HUMAN,
        LedgerFlags.KEY,
        Subject.AGENT);
  }

  @Override
  public Exit run(Invocation call) {
    var subject = Subject.of(call);
    var dossier = subject.dossier();
    var commit = Subject.commit(call);
    var named = TicketFlags.list(call, CHECK).stream().map(dossier::check).distinct().toList();
    if (Stream.of(Notes.NOTE, Notes.FILE, LedgerFlags.HUMAN, Subject.AGENT).anyMatch(call::has)) {
      var note = Notes.read(call);
      if (named.size() != 1 || note.isEmpty()) {
        throw call.misuse(
            "Vouching for a manual check takes one --check ID, and a --note or --file");
      }
      var record = dossier.attest(named.getFirst().id(), commit.id(), note, Subject.witness(call));
      LedgerFlags.report(
          call,
          record,
          "Recorded " + named.getFirst().id() + " on " + commit.shortId() + " as self-attested");
      return Exit.OK;
    }

    var checks = named.isEmpty() ? dossier.spec().checks() : named;
    var observations =
        checks.stream().allMatch(check -> check.method() == Check.Method.MANUAL)
            ? List.<Observation>of()
            : observe(call, subject, commit, checks);
    var missing = subject.evidence().at(subject.id(), commit.id()).gapsBeforeMerge();
    call.print(
        new Result(subject.id(), commit.id(), observations, missing),
        out -> {
          out.line("Checks of " + subject.id() + " on " + commit.shortId() + ", as committed:");
          observations.forEach(seen -> describe(out, seen));
          TicketDone.listMissing(out, missing);
        });
    return observations.stream().allMatch(seen -> seen.result() == Observation.Result.PASSED)
        ? Exit.OK
        : Exit.REFUSED;
  }

  private static List<Observation> observe(
      Invocation call, Subject subject, Commit commit, List<Check> checks) {
    var sandbox = Sandbox.require(call.host(), call.has(TestCommands.UNSANDBOXED));
    if (!sandbox.isolates()) {
      call.err().line(Sandbox.UNSANDBOXED_NOTICE);
    }
    var config = subject.base().config();
    var trust = Trust.changeTo(() -> Trust.mainLine(call.repository(), config, commit));
    var runner = new TestRunner(call.host(), call.store(), config, sandbox, trust);
    try {
      return new CheckRunner(runner, subject.dossier(), commit.id(), call.repository().tree(commit))
          .run(checks, call.err()::progress);
    } finally {
      call.err().raw("");
    }
  }

  private static void describe(Terminal out, Observation seen) {
    boolean passed = seen.result() == Observation.Result.PASSED;
    out.write("  " + seen.check() + "  ")
        .write(passed ? Style.GREEN : Style.RED, seen.result().id())
        .line("  " + Terminal.oneLine(seen.verifyBy()));
    if (!passed) {
      var lines = seen.log().lines().toList();
      lines
          .subList(Math.max(0, lines.size() - LOG_LINES), lines.size())
          .forEach(line -> out.write(Style.DIM, "    | " + line).line(""));
    }
  }
}
