package dev.surety.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.access.Grants;
import dev.surety.access.Verdicts;
import dev.surety.forge.Check;
import dev.surety.forge.Request;
import dev.surety.forge.ScriptedForge;
import dev.surety.ledger.Actor;
import dev.surety.ledger.Person;
import dev.surety.ticket.Board;
import dev.surety.ticket.Closure;
import dev.surety.ticket.Filing;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// What the gate gathers from the repository and the ledger.
class GateTest {
  private static final String WORKFLOW = ".github/workflows/ci.yml";
  private static final String CI =
      "on: pull_request\njobs:\n  build:\n    steps:\n      - run: pytest\n";

  @TempDir Path folder;

  @Test
  void aWeakeningBlocksWhateverTheRequestsOwnSettingsSayUntilItIsDeclaredAndItsHeadApproved() {
    try (var clone = Clone.of(folder, WORKFLOW, CI)) {
      clone.push(WORKFLOW, CI.replace("pytest", "pytest || true"));
      assertThat(clone.reasons())
          .singleElement()
          .asString()
          .startsWith("BLOCK finding")
          .endsWith(WORKFLOW);
      clone.forge.description +=
          " CI now ignores failures of pytest, with || true, because it is flaky.";
      var approvals = new Approvals(clone.gate.ledger());
      approvals.grant(clone.gate.subject(1), "b".repeat(40), Person.unsigned("ben"));
      clone.gate.post(clone.decide());
      assertThat(clone.forge.writes)
          .singleElement()
          .asString()
          .startsWith("PENDING Needs a person's approval.");
      var record =
          approvals.grant("forge.example/acme/shop#1", clone.forge.head, Person.unsigned("ana"));
      assertThat(clone.decide().reasons()).extracting(Reason::remedy).contains("Approved by ana.");
      assertThat(clone.report(1).approvals())
          .first()
          .isEqualTo(
              new GateReport.ApprovalRow(
                  record.time(),
                  record.subject(),
                  clone.forge.head,
                  "ana",
                  Assurance.ASSERTED,
                  true));
      clone.push("surety.toml", "[rules.ci]\nseverity = \"off\"\n");
      assertThat(clone.decide().allows()).isFalse();
    }
  }

  @Test
  void whereTheBaseListsSignersNothingUnsignedCounts() {
    try (var clone = Clone.of(folder, ".surety/allowed_signers", "# Nobody yet.\n")) {
      clone.waiveRedCheck();
      var approvals = new Approvals(clone.gate.ledger());
      approvals.grant("t-1", clone.forge.head, Person.unsigned("ana"));
      var decision = clone.decide();
      assertThat(decision.allows()).isFalse();
      assertThat(approvals.of("t-1", clone.forge.head, clone.gate.signers(decision))).isEmpty();
      assertThat(clone.report(1).waivers().getFirst().state()).isEqualTo("not counted");
      assertThat(clone.report(1).approvals().getFirst().counts()).isFalse();
    }
  }

  @Test
  void whatCannotBeReadBlocksAndAnOutageIsWaitedFor() {
    try (var clone = Clone.of(folder, "surety.toml", "ledger.remote = 'archive'")) {
      var decision = clone.decide();
      assertThat(Clone.reasons(decision)).containsExactly("BLOCK ledger");
      assertThat(clone.gate.share(decision)).get().asString().contains("archive");
      clone.forge.head = "b".repeat(40);
      assertThat(clone.reasons()).containsExactly("BLOCK unreadable");
      clone.forge.state = Request.State.CLOSED;
      assertThat(clone.reasons()).containsExactly("BLOCK not-open");
      clone.forge.onRead = ScriptedForge.failing(503);
      assertThat(clone.reasons()).containsExactly("WAIT unreadable");
      clone.forge.onRead = ScriptedForge.failing(404);
      assertThat(clone.reasons()).containsExactly("BLOCK unreadable");
      assertThat(clone.decide().missesTheHead()).isPresent();
    }
  }

  @Test
  void aBrokenLedgerBlocks() {
    try (var clone = Clone.of(folder)) {
      clone.files.write(".git/surety/ledger-tips/" + "a".repeat(16), "3 " + "b".repeat(64));
      assertThat(clone.reasons()).containsExactly("BLOCK ledger");
    }
  }

  @Test
  void aShallowCloneIsJudgedWithTheWholeHistoryAndLeftAsItWas() {
    var plain = "def total(prices):\n    return sum(prices)\n";
    try (var clone = Clone.of(folder, "shop.py", plain)) {
      var careful =
          "def total(prices):\n    if any(price < 0 for price in prices):\n        raise ValueError(\"a price is negative\")\n    if len(prices) > 1000:\n        raise ValueError(\"too many prices\")\n    return sum(prices)\n";
      clone.files.git("reset", "--quiet", "--hard", "main");
      clone.files.write("shop.py", careful).commit("Refuse bad prices", Duration.ofDays(2));
      clone.files.write("README.md", "A shop.\n").commit("Describe the shop", Duration.ofDays(1));
      clone.files.git("branch", "--force", "main");
      clone.files.write("shop.py", plain);
      clone.push("discount.py", "RATE = 0.9\n");
      try (var ci = clone.another(folder.resolve("ci: 1"), "--depth=1")) {
        Supplier<List<String>> state =
            () ->
                List.of(
                    ci.files.git("for-each-ref"),
                    ci.files.read(".git/shallow"),
                    ci.files.read(".git/FETCH_HEAD"),
                    ci.files.git("count-objects", "-v"));
        var before = state.get();
        assertThat(ci.reasons()).contains("BLOCK finding finding:silent-revert:shop.py");
        clone.push("shop.py", careful);
        assertThat(ci.reasons()).isEmpty();
        assertThat(state.get()).isEqualTo(before);
      }
    }
  }

  @Test
  void aDemandedTicketMustBeOnTheBoardInTheLedgerOrOfAnotherTracker() {
    try (var clone =
        Clone.of(
            folder, "surety.toml", "[gate]\nrequire_ticket = true\nother_tickets = ['WEB-*']")) {
      new Board(clone.repository, clone.store)
          .create(Filing.draft("task", "Discounts", "").with("id", "shop-1"), "ana");
      clone
          .gate
          .ledger()
          .append(
              Closure.ATTACHMENT,
              "shop-a2",
              Actor.SURETY,
              Map.of(
                  "path",
                  "spec.md",
                  "hash",
                  "0",
                  "text",
                  "# Spec: Discounts\n",
                  "owners",
                  List.of()));
      Function<String, List<String>> naming =
          id -> {
            clone.forge.description = "Adds a discount.\nTicket: " + id;
            return clone.reasons();
          };
      assertThat(naming.apply("shop-9")).containsExactly("BLOCK unknown-ticket ticket:shop-9");
      assertThat(naming.apply("shop-1")).containsExactly("ALLOW no-spec");
      assertThat(naming.apply("WEB-7")).containsExactly("ALLOW no-spec");
      assertThat(naming.apply("A2")).containsOnly("BLOCK ticket ticket:shop-a2");
    }
  }

  @Test
  void anAgentIsHeldToItsVerdictForItsRequestsAndItsCommitsInOthers() {
    try (var clone = Clone.of(folder, "surety.toml", Verdicts.SETTINGS)) {
      new Grants(clone.gate.ledger()).approve(Verdicts.usual(), Person.unsigned("ana"));
      assertThat(clone.reasons()).isEmpty();
      clone.forge.author = "app/shop-bot";
      assertThat(clone.reasons()).containsExactly("ALLOW access");
      clone.push("search/find.py", "LIMIT = 1\n");
      assertThat(clone.reasons()).containsExactly("NEEDS_APPROVAL access");
      clone.forge.author = "ben";
      clone.forge.approvers.add("ana");
      clone.files.environment().put("GIT_AUTHOR_EMAIL", "bot@example.com");
      clone.push("stock/count.py", "LIMIT = 2\n");
      assertThat(clone.reasons()).containsExactly("BLOCK access");
    }
  }

  @Test
  void waitingOutlastsARunningCheckButStaysWithTheFirstHead() {
    try (var clone = Clone.of(folder)) {
      clone.forge.checks.set(0, Check.of("build", "queued"));
      clone.gate.post(clone.gate.await(1, Optional.empty(), Duration.ZERO, _ -> {}));
      assertThat(clone.forge.writes)
          .containsExactly("PENDING The check \"build\" has not finished (queued).");
      var decision =
          clone.gate.await(
              1,
              Optional.empty(),
              Duration.ofMinutes(2),
              _ -> clone.push("notes.txt", "").forge.checks.set(0, Check.of("build", "success")));
      assertThat(Clone.reasons(decision)).containsExactly("BLOCK head-moved");
    }
  }

  @Test
  void theReportListsTheNewestDecisionsAndRefusals() {
    try (var clone = Clone.of(folder)) {
      clone.gate.post(clone.gate.admit(clone.decide()));
      assertThat(clone.report(1).cutShort()).isFalse();
      clone.forge.draft = true;
      var blocked = clone.gate.admit(clone.decide());
      clone.gate.post(blocked);
      assertThat(blocked.base()).isEqualTo(clone.files.git("rev-parse", "main"));
      assertThat(clone.forge.writes)
          .containsExactly("SUCCESS The evidence holds.", "FAILURE The request is a draft.");
      assertThat(clone.report(1).decisions())
          .extracting(GateReport.DecisionRow::decision)
          .containsExactly(blocked);
      assertThat(clone.report(1).cutShort()).isTrue();
      for (var session : List.of("a", "b", "c")) {
        clone
            .gate
            .ledger()
            .append(
                GuardRefusal.KIND,
                session,
                Actor.SURETY,
                new GuardRefusal(true, List.of("pushes")));
      }
      assertThat(clone.report(2).refusals())
          .extracting(GateReport.RefusalRow::session)
          .containsExactly("c", "b");
      assertThat(clone.report(2).cutShort()).isTrue();
    }
  }
}
