package dev.surety.cli.dashboard;

import dev.surety.base.Secrets;
import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Usage;
import dev.surety.web.Dashboard;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import java.util.concurrent.CountDownLatch;

/// `surety serve`.
final class ServeCommand implements Command {
  private static final Flag PORT =
      Flag.value("port", "N", "Listen on this port of 127.0.0.1 (default: any that is free).");

  @Override
  public Usage usage() {
    return new Usage(
        "serve",
        "",
        "Show tickets, changes, trials, agents and the ledger in a browser.",
        "surety serve --port 8080",
        PORT);
  }

  @Override
  public Exit run(Invocation call) {
    int port =
        call.parsed(
                PORT,
                "a port from 0 to 65535",
                _ -> call.count(PORT).filter(number -> number <= 65_535))
            .orElse(0);
    try (var dashboard =
        Dashboard.start(DashboardCommands.sources(call), port, fault -> report(call, fault))) {
      call.print(
          Map.of("url", dashboard.url().toString()), out -> out.line(dashboard.url().toString()));
      call.out().flush();
      call.err()
          .line("Open that URL, token and all. The dashboard only reads. Stop it with Ctrl-C.");
      new CountDownLatch(1).await();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    return Exit.OK;
  }

  private static void report(Invocation call, RuntimeException fault) {
    var trace = new StringWriter();
    fault.printStackTrace(new PrintWriter(trace));
    call.err()
        .line(
            "A page could not be shown. Please report this bug:\n"
                + Secrets.redact(trace.toString()));
  }
}
