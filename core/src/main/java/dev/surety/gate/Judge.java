package dev.surety.gate;

import dev.surety.access.Accounts;
import dev.surety.base.Sha256;
import dev.surety.config.GateSettings;
import dev.surety.forge.Request;
import dev.surety.git.Commit;
import dev.surety.rules.Finding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/// The decision itself: a pure function of the facts.
final class Judge {
  private Judge() {}

  static Decision decide(Facts facts, String mergeCommand) {
    var request = facts.snapshot().request();
    var found = new ArrayList<Reason>();
    found.addAll(state(request));
    facts.pin().flatMap(pin -> pin(pin, request, mergeCommand)).ifPresent(found::add);
    facts.snapshot().obstacles().forEach(obstacle -> found.add(Reason.of(obstacle)));
    facts
        .further()
        .forEach(reason ->
            found.add(
                reason.outcome() == Outcome.NEEDS_APPROVAL
                    ? unlessApproved(reason, "A person must agree", facts)
                    : reason));
    found.addAll(new CheckReasons(facts.snapshot(), facts.config()).all());
    facts.findings().forEach(finding -> found.add(finding(finding, facts)));
    found.addAll(tickets(facts));

    var used = new LinkedHashSet<String>();
    var reasons = new ArrayList<Reason>();
    for (var reason : found) {
      var waiver =
          facts.waivers().stream()
              .filter(entry -> entry.excuses(reason, request.head(), facts.now()))
              .findFirst();
      waiver.ifPresent(entry -> used.add(entry.id()));
      reasons.add(
          waiver
              .map(entry ->
                  reason.settled("Waived by " + entry.approver() + " (" + entry.id() + ")."))
              .orElse(reason));
    }
    boolean needsStatus =
        !used.isEmpty()
            && facts.snapshot().required().stream()
                .anyMatch(required -> required.covers(Gate.STATUS));
    if (needsStatus) {
      reasons.add(
          new Reason(
              Outcome.ALLOW,
              Decision.NEEDS_STATUS,
              "On a waiver, the required status "
                  + Gate.STATUS
                  + " is green only while the gate merges",
              "",
              ""));
    }
    var outcome =
        reasons.stream().map(Reason::outcome).max(Comparator.naturalOrder()).orElse(Outcome.ALLOW);
    return new Decision(
        facts.project().id(),
        request.number(),
        request.url(),
        request.head(),
        facts.base().map(Inquiry.Base::commit).orElse(""),
        Sha256.of(request.claim()),
        outcome,
        reasons,
        List.copyOf(used),
        facts.snapshot().method(),
        needsStatus
            ? "surety gate merge " + request.url() + " --head " + request.head()
            : mergeCommand);
  }

  private static List<Reason> state(Request request) {
    return switch (request.state()) {
      case MERGED ->
          List.of(
              Reason.block(
                  "not-open", "The request is already merged", "There is nothing left to do."));
      case CLOSED -> List.of(Reason.block("not-open", "The request is closed", "Reopen it."));
      case OPEN ->
          request.draft()
              ? List.of(
                  Reason.block("draft", "The request is a draft", "Mark it ready for review."))
              : List.of();
    };
  }

  private static Optional<Reason> pin(String pin, Request request, String mergeCommand) {
    var id = pin.toLowerCase(Locale.ROOT);
    if (!Request.isCommitId(id)) {
      return Optional.of(
          Reason.block(
              "missing-pin",
              "The merge does not name the whole id of the verified head",
              "Use: " + mergeCommand));
    }
    var message =
        "The head is " + Commit.abbreviate(request.head()) + ", not " + Commit.abbreviate(id);
    return id.equals(request.head())
        ? Optional.empty()
        : Optional.of(
            Reason.block("head-moved", message, "Look at what changed, then use: " + mergeCommand));
  }

  private static Reason finding(Finding finding, Facts facts) {
    var path = finding.path() == null ? "" : finding.path();
    var place =
        path.isEmpty() ? "" : " in " + path + (finding.line() == null ? "" : ":" + finding.line());
    var message = finding.rule() + place + ": " + finding.message();
    if (finding.blocks()) {
      var remedy =
          finding.remedy().isEmpty()
              ? "See `surety explain " + finding.rule() + "`."
              : finding.remedy();
      return Reason.block("finding", message, remedy)
          .excusedAs("finding:" + finding.rule() + (path.isEmpty() ? "" : ":" + path));
    }
    if (!finding.declared()) {
      return new Reason(Outcome.ALLOW, "finding", message, finding.remedy(), "");
    }
    return unlessApproved(
        new Reason(Outcome.NEEDS_APPROVAL, "declared", message, "", ""),
        "The description says so, and a person must agree",
        facts);
  }

  /// An account that belongs to an agent is no person, whatever the forge takes it for.
  private static Reason unlessApproved(Reason reason, String demand, Facts facts) {
    var request = facts.snapshot().request();
    var accounts = new Accounts(facts.config());
    var remedy =
        "%s: approve this head on the forge, or run `surety approve %d --head %s`. %s"
            .formatted(demand, request.number(), request.head(), reason.remedy());
    return Stream.concat(
            facts.approvers().stream(),
            facts.snapshot().approvers().stream()
                .filter(name -> accounts.agentsBehind(name).isEmpty()))
        .findFirst()
        .map(person -> reason.settled("Approved by " + person + "."))
        .orElseGet(() -> new Reason(reason.outcome(), reason.code(), reason.message(), remedy, ""));
  }

  private static List<Reason> tickets(Facts facts) {
    boolean needsSpec = facts.config().get(GateSettings.REQUIRE_SPEC);
    var reasons = new ArrayList<Reason>();
    boolean needsTicket = needsSpec || facts.config().get(GateSettings.REQUIRE_TICKET);
    if (needsTicket && TicketLine.idsIn(facts.snapshot().request().description()).isEmpty()) {
      reasons.add(
          Reason.block(
                  "no-ticket",
                  "The request names no ticket",
                  "Add a line `Ticket: ID` to its description.")
              .excusedAs("no-ticket"));
    }
    for (var ticket : facts.tickets()) {
      var excuse = "ticket:" + ticket.id();
      if (ticket.hasSpec()) {
        ticket.gaps().forEach(gap -> reasons.add(gap.excusedAs(excuse)));
      } else if (needsSpec) {
        reasons.add(
            Reason.block(
                    "no-spec",
                    "Ticket " + ticket.id() + " has no spec in the ledger",
                    "Attach a reviewed one, then run `surety ledger sync`.")
                .excusedAs(excuse));
      } else if (needsTicket && facts.tickets().stream().noneMatch(Facts.Ticket::exists)) {
        reasons.add(
            Reason.block(
                    "unknown-ticket",
                    "Ticket " + ticket.id() + " is neither on this clone's board nor in the ledger",
                    "Correct the id, attach a spec and run `surety ledger sync`, or list such ids in gate.other_tickets on the base branch.")
                .excusedAs(excuse));
      } else {
        reasons.add(
            new Reason(
                Outcome.ALLOW,
                "no-spec",
                "Ticket "
                    + ticket.id()
                    + " has no spec in the ledger, so no evidence was asked for",
                "If it should have one, check the id and run `surety ledger sync` where it was attached.",
                ""));
      }
    }
    return reasons;
  }
}
