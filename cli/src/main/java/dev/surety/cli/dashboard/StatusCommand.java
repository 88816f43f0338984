package dev.surety.cli.dashboard;

import dev.surety.base.Durations;
import dev.surety.base.Secrets;
import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Invocation;
import dev.surety.cli.Style;
import dev.surety.cli.Terminal;
import dev.surety.cli.Usage;
import dev.surety.web.Words;
import dev.surety.work.Overview;
import dev.surety.work.Spending;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;

/// `surety status`.
final class StatusCommand implements Command {
  @Override
  public Usage usage() {
    return new Usage(
        "status",
        "",
        "Show what waits for a person, what is running, what is paused, and today's spend.",
        "surety status");
  }

  @Override
  public Exit run(Invocation call) {
    var overview = Overview.of(call.repository(), call.store());
    call.print(overview, out -> describe(overview, call.host().clock().instant(), out));
    return Exit.OK;
  }

  private static void describe(Overview overview, Instant now, Terminal out) {
    heading(out, "Waiting for a person", overview.waiting(), "nothing");
    for (var waiting : overview.waiting()) {
      out.line("  " + shown(waiting.ticket() + "  " + waiting.title()));
      waiting.reasons().forEach(reason -> out.line("    " + shown(reason)));
      out.write(Style.DIM, "    $ " + shown(waiting.command())).line("");
    }
    heading(
        out, "Running", overview.running(), "nothing. `surety work` gives ready tickets to agents");
    out.table(
        overview.running().stream()
            .map(run ->
                List.of(
                    "  " + run.agent(),
                    run.role(),
                    Objects.requireNonNullElse(
                        run.ticket(), Objects.requireNonNullElse(run.trial(), "")),
                    "for " + Durations.describe(Duration.between(run.started(), now))))
            .toList());
    heading(out, "Paused back ends", overview.pauses(), "none");
    out.table(
        overview.pauses().stream()
            .map(pause ->
                List.of(
                    "  " + pause.backend(),
                    "until " + Words.time(pause.until()),
                    shown(pause.reason())))
            .toList());
    out.write(Style.BOLD, "Spent today (UTC): ").line(Spending.dollars(overview.spentTodayUsd()));
  }

  private static void heading(Terminal out, String title, List<?> items, String whenEmpty) {
    out.write(Style.BOLD, title + ": ")
        .line(items.isEmpty() ? whenEmpty : Integer.toString(items.size()));
  }

  private static String shown(String text) {
    return Terminal.oneLine(Secrets.redact(text));
  }
}
