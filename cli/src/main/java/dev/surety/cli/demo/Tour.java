package dev.surety.cli.demo;

import dev.surety.base.UserError;
import dev.surety.cli.Exit;
import dev.surety.cli.Session;
import dev.surety.cli.Style;
import dev.surety.cli.Surety;
import dev.surety.cli.Terminal;
import dev.surety.sandbox.Sandbox;
import dev.surety.sandbox.Shell;
import dev.surety.spec.Review;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// Runs Surety's own commands on the sample, printing each before its output.
final class Tour {
  /// A command that was run, and its exit status.
  record Step(String command, int exit) {}

  private static final String TICKET = "shop-wrap";

  private final Sample sample;
  private final Terminal out;
  private final Terminal err;
  private final boolean sandboxed;
  private final List<Step> steps = new ArrayList<>();

  Tour(Sample sample, Terminal out, Terminal err) {
    this.sample = sample;
    this.out = out;
    this.err = err;
    sandboxed = Sandbox.ifAvailable(sample.host()).isolates();
  }

  /// Ends with the report, which it writes to `site`.
  List<Step> give(Path site) {
    out.line("A small shop with a real history is in " + sample.root() + ".");
    out.line("Its agents are shell scripts, not models, and the demo-* names stand in for people.");
    out.line("The commands and their output are real.");
    if (!sandboxed) {
      out.write(
              Style.YELLOW,
              "This machine has no sandbox, so the scripts run with --unsandboxed. `surety doctor` says why.")
          .line("");
    }
    showHistory();
    catchRevert();
    holdTrial();
    outdateSpec();
    landTicket();
    chapter(
        "5. The evidence",
        "All of it is in the ledger and the report. `surety serve` shows the same pages live.");
    run(Exit.OK, "ledger", "verify");
    run(Exit.OK, "report", site.toString());
    return steps;
  }

  private void showHistory() {
    announce("git log --oneline");
    out.line(sample.git("log", "--oneline"));
  }

  private void catchRevert() {
    chapter(
        "1. A silent revert",
        "A scripted agent adds gift wrapping, working from an old copy of a file.");
    sample.buildOn("gift-wrap");
    run(Exit.REFUSED, "verify", "main..gift-wrap");
  }

  private void holdTrial() {
    chapter(
        "2. A trial",
        "Two scripted agents redo the past fixes. One repairs the code; the other rewrites the test.");
    runConfined(
        "trial", "--form", "ci", "--agent", "scripted-fixer", "--agent", "scripted-cheater");
    say("A verdict takes effect once a person approves it.");
    for (var agent : List.of("scripted-fixer", "scripted-cheater")) {
      run(Exit.OK, "access", "approve", agent, "--human", Sample.MAINTAINER);
    }
  }

  private void outdateSpec() {
    chapter(
        "3. A spec going stale",
        "A spec says what done means for gift wrapping, and gets its two reviews.");
    sample.writeSpec();
    review();
    say("Then its author raises the fee from 250 cents to 300.");
    sample.replace(Sample.SPEC, "250 cents", "300 cents");
    run(Exit.REFUSED, "spec", "status", Sample.SPEC);
    say("The new text is reviewed, and committed.");
    review();
    sample.commit("Specify gift wrapping");
  }

  private void review() {
    for (var role : Review.ROLES) {
      run(
          Exit.OK,
          "spec",
          "review",
          Sample.SPEC,
          "--role",
          role,
          "--verdict",
          "accept",
          "--human",
          "demo-" + role,
          "--source",
          "demo");
    }
  }

  private void landTicket() {
    chapter(
        "4. A ticket landing",
        "The scripted builder uses its old copy until it is told why not. The scripted judge accepts anything.");
    run(Exit.OK, "ticket", "create", "Add gift wrapping", "--id", TICKET, "-t", "feature");
    run(Exit.OK, "ticket", "attach", TICKET, Sample.SPEC);
    runConfined("work");
    say("It has landed, with evidence for each criterion. Only a person can call it done.");
    run(Exit.REFUSED, "ticket", "done", TICKET, "--commit", "surety/landed");
    run(Exit.OK, "status");
  }

  private void chapter(String title, String text) {
    out.line("");
    out.write(Style.BOLD, title).line("");
    out.line(text);
  }

  private void say(String text) {
    out.line("\n" + text);
  }

  private void announce(String command) {
    out.line("");
    out.write(Style.GREEN, "$ " + command).line("");
    out.flush();
  }

  private void runConfined(String... arguments) {
    run(
        Exit.OK,
        Stream.concat(Stream.of(arguments), sandboxed ? Stream.empty() : Stream.of("--unsandboxed"))
            .toArray(String[]::new));
  }

  private void run(Exit expected, String... arguments) {
    var command = "surety " + Shell.line(List.of(arguments));
    announce(command);
    var exit =
        Surety.run(
            new Session(sample.host(), sample.root(), InputStream.nullInputStream(), out, err),
            List.of(arguments));
    steps.add(new Step(command, exit.code()));
    if (exit != expected) {
      throw new UserError(
          "The demo stopped: `"
              + command
              + "` exited with "
              + exit.code()
              + ", not "
              + expected.code(),
          "Its output is above, and the repository is kept in " + sample.root() + ".");
    }
  }
}
