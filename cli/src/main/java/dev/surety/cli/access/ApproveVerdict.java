package dev.surety.cli.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.access.Accounts;
import dev.surety.access.Explanation;
import dev.surety.access.Grant;
import dev.surety.access.Grants;
import dev.surety.access.State;
import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Terminal;
import dev.surety.cli.Usage;
import dev.surety.cli.evidence.ledger.LedgerFlags;
import dev.surety.sandbox.Shell;
import dev.surety.trial.verdict.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Scanner;
import java.util.stream.Stream;

/// `surety access approve`.
final class ApproveVerdict implements Command {
  private static final Flag TRIAL =
      Flag.value("trial", "ID", "This trial's verdict, in place of the agent's newest.");
  static final Flag EXTEND =
      Flag.value(
          "extend",
          "AREA",
          "Let the overall verdict stand in an area with too few tasks; may be repeated, or be `all`.");

  @Override
  public Usage usage() {
    return new Usage(
        "access approve",
        "[AGENT]",
        "Explain a trial's verdict, and let a person put it into force.",
        "surety access approve claude --extend billing --human ana",
        TRIAL,
        EXTEND,
        LedgerFlags.HUMAN,
        LedgerFlags.KEY);
  }

  /// The agent's verdict, extended as the command line asks.
  static Grant offered(Invocation call, String agent, Optional<String> trial) {
    var offered = Subject.offers(call).of(agent, trial);
    return offered.extendedTo(
        call.values(EXTEND).stream()
            .flatMap(area -> area.equals("all") ? offered.thinAreas().stream() : Stream.of(area))
            .toList());
  }

  @Override
  public Exit run(Invocation call) {
    var grant = offered(call, Subject.named(call, call.value(TRIAL)), call.value(TRIAL));
    var explanation = Explanation.of(grant) + consequences(call, grant);
    (call.wantsJson() ? call.err() : call.out()).line(explanation + "\n");
    if (call.has(LedgerFlags.HUMAN)) {
      return record(call, grant);
    }
    if (call.wantsJson() || !call.out().isInteractive()) {
      var command = command(grant);
      call.print(
          Map.of("verdict", grant, "explanation", explanation, "command", command),
          out -> {
            out.line(
                "Nothing is in force yet. A person approves with:\n  " + Terminal.oneLine(command));
            if (!grant.thinAreas().isEmpty() && !call.has(EXTEND)) {
              out.line(
                  "Add --extend AREA to let the overall verdict stand in: "
                      + String.join(", ", grant.thinAreas())
                      + ".");
            }
          });
      return Exit.NEEDS_APPROVAL;
    }
    return converse(call, grant);
  }

  private static Exit converse(Invocation call, Grant offered) {
    var answers = new Scanner(call.in(), UTF_8);
    var overall = offered.overall().verdict();
    var grant =
        call.has(EXTEND) || overall == Verdict.TOO_LITTLE_EVIDENCE
            ? offered
            : offered.extendedTo(
                offered.thinAreas().stream()
                    .filter(area ->
                        agrees(
                            call,
                            answers,
                            area + " had too few tasks. Extend " + overall + " to it?"))
                    .toList());
    if (agrees(
        call,
        answers,
        "Approve this verdict as " + LedgerFlags.personAtKeyboard(call).name() + "?")) {
      return record(call, grant);
    }
    call.out().line("Nothing was recorded.");
    return Exit.NEEDS_APPROVAL;
  }

  private static boolean agrees(Invocation call, Scanner answers, String question) {
    call.out().write(Terminal.oneLine(question) + " [y/N] ").flush();
    return answers.hasNextLine() && answers.nextLine().strip().matches("(?i)y(es)?");
  }

  private static Exit record(Invocation call, Grant grant) {
    var ledger = LedgerFlags.ledger(call);
    ledger.requireWhole();
    var person = LedgerFlags.personAtKeyboard(call);
    return Subject.report(
        call,
        new Grants(ledger).approve(grant, person),
        person.name() + " approved " + grant.overall().verdict() + " for " + grant.agent());
  }

  /// What the verdict alone does not tell about the effect of approving it.
  private static String consequences(Invocation call, Grant grant) {
    var config = call.config();
    var text = new StringBuilder();
    var permissions = Subject.permissions(call);
    if (!Subject.offers(call).isOwn(grant)) {
      text.append(
          "\nThe trial was held in another clone, such as a CI job. Its figures come from an unsigned record, so compare them with that job's report.");
    }
    if (permissions
        .today(grant.agent())
        .filter(agent -> agent.fingerprint().equals(grant.fingerprint()))
        .isEmpty()) {
      text.append(
          "\nThe settings no longer describe the agent that was tried, so this verdict is stale already.");
    }
    if (permissions
        .mandate(grant.agent())
        .filter(mandate -> mandate.state() == State.FLAGGED)
        .isPresent()) {
      text.append(
          "\nIt has failed probation. Approving does not lift that flag: `surety access keep` does.");
    }
    if (!new Accounts(config).agents().contains(grant.agent())) {
      text.append("\nThe gate and probation cannot tell its requests until agents.")
          .append(grant.agent())
          .append(".accounts names its forge account.");
    }
    return text.toString();
  }

  private static String command(Grant grant) {
    var words =
        new ArrayList<>(
            List.of("surety", "access", "approve", grant.agent(), "--trial", grant.trial()));
    grant.areas().stream()
        .filter(Grant.Area::extended)
        .forEach(area -> words.addAll(List.of("--extend", area.name())));
    return Shell.line(words) + " --human NAME";
  }
}
