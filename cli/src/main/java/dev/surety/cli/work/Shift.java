package dev.surety.cli.work;

import dev.surety.access.Permissions;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Style;
import dev.surety.cli.Terminal;
import dev.surety.cli.evidence.ledger.Base;
import dev.surety.cli.evidence.ledger.LedgerFlags;
import dev.surety.cli.test.TestCommands;
import dev.surety.config.WorkSettings;
import dev.surety.patrol.Notifier;
import dev.surety.sandbox.Sandbox;
import dev.surety.work.Crew;
import dev.surety.work.Destination;
import dev.surety.work.Scheduler;
import dev.surety.work.Site;
import dev.surety.work.VerdictAccess;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;

/// One sitting of the scheduler, as `work` and `ab` start it.
record Shift(Site site, Crew crew, Destination destination) implements AutoCloseable {
  static final Flag PARALLEL =
      Flag.value(
          "parallel", "N", "Run at most this many agents at once, in place of work.parallel.");

  static Shift open(Invocation call) {
    var config = call.config();
    int parallel = call.count(PARALLEL).orElse(config.get(WorkSettings.PARALLEL));
    if (parallel == 0) {
      throw call.misuse("--parallel must be 1 or more");
    }
    var repository = call.repository();
    var sandbox = Sandbox.require(call.host(), call.has(TestCommands.UNSANDBOXED));
    if (!sandbox.isolates()) {
      call.err().line(Sandbox.UNSANDBOXED_NOTICE);
    }
    var ledger = LedgerFlags.ledger(call);
    ledger.requireWhole();
    var site =
        new Site(
            repository,
            call.store(),
            notifier(call),
            call.configOverride(),
            sandbox,
            new VerdictAccess(ledger, new Permissions(ledger, Base.of(call).signers(), config)),
            parallel);
    var destination = Destination.of(site);
    return new Shift(site, new Crew(site), destination);
  }

  static Notifier notifier(Invocation call) {
    return new Notifier(
        call.repository(), call.config(), line -> call.err().line(Terminal.oneLine(line)));
  }

  static Exit exit(List<Scheduler.Stop> stops) {
    return stops.stream().anyMatch(Scheduler.Stop::fault) ? Exit.FAILED : Exit.OK;
  }

  /// Each reason once, with the tickets that it stopped.
  static void write(List<Scheduler.Stop> stops, Terminal out) {
    var tickets = new LinkedHashMap<String, List<String>>();
    stops.forEach(
        stop -> tickets.computeIfAbsent(stop.reason(), _ -> new ArrayList<>()).add(stop.ticket()));
    tickets.forEach((reason, ids) ->
        out.write(Style.YELLOW, "held    ")
            .line(Terminal.oneLine(String.join(", ", ids) + ": " + reason)));
  }

  @Override
  public void close() {
    crew.close();
  }
}
