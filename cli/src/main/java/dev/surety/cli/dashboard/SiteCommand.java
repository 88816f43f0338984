package dev.surety.cli.dashboard;

import dev.surety.base.Plural;
import dev.surety.base.Secrets;
import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Style;
import dev.surety.cli.Terminal;
import dev.surety.cli.Usage;
import dev.surety.web.StaticSite;

/// `surety report`.
final class SiteCommand implements Command {
  private static final int PAGES = 2_000;
  private static final Flag LIMIT =
      Flag.value(
          "limit",
          "N",
          "Write about N pages at most, those nearest the overview first (default " + PAGES + ").");

  @Override
  public Usage usage() {
    return new Usage(
        "report",
        "[DIR]",
        "Write the dashboard's pages as a static site, by default under the git directory.",
        "surety report public",
        LIMIT);
  }

  @Override
  public Exit run(Invocation call) {
    var folder =
        call.operands().stream()
            .findFirst()
            .map(call.directory()::resolve)
            .orElseGet(() -> call.repository().stateDirectory().resolve("site"));
    int limit = call.count(LIMIT).orElse(PAGES);
    var written = StaticSite.write(DashboardCommands.sources(call), folder.normalize(), limit);
    for (var problem : written.problems()) {
      call.err().write(Style.YELLOW, "warning: ").line(Terminal.oneLine(Secrets.redact(problem)));
    }
    call.print(
        written,
        out -> {
          out.line(
              "Wrote "
                  + Plural.of(written.pages(), "page")
                  + (written.complete() ? "." : ", and left others out. Raise --limit for more."));
          out.line(written.index());
        });
    return Exit.OK;
  }
}
