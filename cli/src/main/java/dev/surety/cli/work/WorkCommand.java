package dev.surety.cli.work;

import dev.surety.ab.Referee;
import dev.surety.base.Plural;
import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Style;
import dev.surety.cli.Terminal;
import dev.surety.cli.Usage;
import dev.surety.cli.test.TestCommands;
import dev.surety.git.Commit;
import dev.surety.patrol.Pause;
import dev.surety.work.Attempt;
import dev.surety.work.Dispatcher;
import dev.surety.work.Overview;
import dev.surety.work.Rounds;
import dev.surety.work.Scheduler;
import dev.surety.work.Site;
import dev.surety.work.Spending;
import java.util.ArrayList;
import java.util.List;

/// `surety work`.
final class WorkCommand implements Command {
  private static final Flag WATCH =
      Flag.toggle("watch", "Stay on, and take tickets as they become ready.");
  private static final int REASONS_SHOWN = 5;

  private record Done(String ticket, String title, String commit) {}

  private record Summary(
      String branch,
      List<Done> landed,
      List<Done> reported,
      List<Overview.Waiting> waiting,
      List<Scheduler.Stop> held,
      List<Pause> pauses,
      double spentTodayUsd) {}

  @Override
  public Usage usage() {
    return new Usage(
        "work",
        "",
        "Have agents take the ready tickets, and land what the evidence supports.",
        "surety work --watch",
        WATCH,
        Shift.PARALLEL,
        TestCommands.UNSANDBOXED);
  }

  @Override
  public Exit run(Invocation call) {
    try (var shift = Shift.open(call)) {
      var site = shift.site();
      var handled = site.attempts().fromNowOn();
      var board = Dispatcher.ofBoard(site, shift.crew(), shift.destination(), call.has(WATCH));
      var stops =
          new Scheduler(
                  site,
                  List.of(new Rounds(site, shift.crew()), board, new Referee(site, shift.crew())))
              .run(call.has(WATCH));
      var overview = Overview.of(call.repository(), call.store());
      var summary =
          new Summary(
              shift.destination().name(),
              done(site, handled.get(), Attempt.State.LANDED),
              done(site, handled.get(), Attempt.State.REPORTED),
              overview.waiting(),
              stops,
              overview.pauses(),
              overview.spentTodayUsd());
      call.print(summary, out -> write(summary, out));
      var exit = Shift.exit(stops);
      return exit == Exit.OK && site.attempts().active().stream().anyMatch(Attempt::waitsForAccess)
          ? Exit.NEEDS_APPROVAL
          : exit;
    }
  }

  private static List<Done> done(Site site, List<Attempt> attempts, Attempt.State state) {
    return attempts.stream()
        .filter(attempt -> attempt.state() == state)
        .map(attempt ->
            new Done(
                attempt.ticket(),
                site.board().require(attempt.ticket()).title(),
                attempt.delivery().commit()))
        .toList();
  }

  private static void write(Summary summary, Terminal out) {
    summary
        .landed()
        .forEach(done ->
            out.write(Style.GREEN, "landed  ")
                .line(
                    Terminal.oneLine(
                        done.ticket()
                            + " "
                            + done.title()
                            + " ("
                            + Commit.abbreviate(done.commit())
                            + ")")));
    summary
        .reported()
        .forEach(done ->
            out.write(Style.GREEN, "report  ")
                .line(Terminal.oneLine(done.ticket() + " " + done.title())));
    for (var waiting : summary.waiting()) {
      out.write(Style.YELLOW, "waits   ")
          .line(Terminal.oneLine(waiting.ticket() + " " + waiting.title()));
      var lines = new ArrayList<>(waiting.reasons().stream().limit(REASONS_SHOWN).toList());
      if (waiting.reasons().size() > REASONS_SHOWN) {
        lines.add("and " + (waiting.reasons().size() - REASONS_SHOWN) + " more, on the ticket");
      }
      lines.add(
          (waiting.branch().isEmpty() ? "" : "Kept on " + waiting.branch() + ". ")
              + "Next: "
              + waiting.command());
      lines.forEach(line -> out.line("        " + Terminal.oneLine(line)));
    }
    Shift.write(summary.held(), out);
    summary
        .pauses()
        .forEach(
            pause -> out.write(Style.YELLOW, "paused  ").line(Terminal.oneLine(pause.describe())));
    out.line(
        Plural.of(summary.landed().size(), "change")
            + " landed on "
            + summary.branch()
            + ", "
            + summary.waiting().size()
            + " waiting for a person. Spent today: "
            + Spending.dollars(summary.spentTodayUsd())
            + ".");
  }
}
