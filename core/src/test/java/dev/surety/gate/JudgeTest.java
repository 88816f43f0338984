package dev.surety.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.base.Json;
import dev.surety.base.Sha256;
import dev.surety.base.UserError;
import dev.surety.config.Config;
import dev.surety.forge.Check;
import dev.surety.forge.MergeMethod;
import dev.surety.forge.Obstacle;
import dev.surety.forge.Request;
import dev.surety.forge.Requirement;
import dev.surety.forge.ScriptedForge;
import dev.surety.rules.Family;
import dev.surety.rules.Finding;
import dev.surety.rules.Severity;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class JudgeTest {
  private static final Instant NOW = Instant.parse("2026-01-02T00:00:00Z");

  private final ScriptedForge forge = new ScriptedForge();
  private final List<Finding> findings = new ArrayList<>();
  private final List<Facts.Ticket> tickets = new ArrayList<>();
  private final List<Reason> further = new ArrayList<>();
  private final List<String> approvers = new ArrayList<>();
  private final List<Waivers.Entry> waivers = new ArrayList<>();
  private String settings = "";
  private Optional<String> pin = Optional.empty();

  @Test
  void aGreenRequestIsAllowedAtItsHeadAndClaim() {
    assertThat(decide())
        .isEqualTo(
            new Decision(
                "forge.example/acme/shop",
                1,
                "https://forge.example/acme/shop/pull/1",
                forge.head,
                "",
                Sha256.of("Discount\n\nAdds a discount."),
                Outcome.ALLOW,
                List.of(),
                List.of(),
                MergeMethod.SQUASH,
                "MERGE"));
    assertThat(decide().summary()).isEqualTo("The evidence holds.");
    assertThat(decide().missesTheHead()).isEmpty();
    assertThat(Json.write(decide())).contains("\"outcome\":\"allow\"");
  }

  @Test
  void aRequiredCheckMustSucceedAndAnotherMayAlsoBeSkippedOrNeutral() {
    for (var state : List.of("skipped", "neutral", "in_progress", "novel")) {
      forge.checks.add(Check.of(state, state));
    }
    assertThat(reasons())
        .containsExactly("BLOCK check-failed check:novel", "WAIT check-running check:in_progress");
    assertThat(decide().summary())
        .isEqualTo("The check \"novel\" did not pass (novel). And 1 more.");
    forge.required.addAll(List.of(Requirement.named("SKIPPED"), Requirement.named("build")));
    assertThat(decide().reasons().getFirst().line())
        .isEqualTo(
            "The required check \"skipped\" was skipped, which proves nothing. Make it run on this head.");
    assertThat(reasons()).hasSize(3);
  }

  @Test
  void aMissingCheckIsWaitedForOnlyWhileSomethingElseMayStartIt() {
    forge.required.add(Requirement.named("e2e"));
    assertThat(reasons()).containsExactly("BLOCK check-missing check:e2e");
    forge.obstacles.add(new Obstacle("settling", true, "Soon", ""));
    assertThat(reasons()).containsExactly("WAIT settling", "WAIT check-missing check:e2e");
    forge.obstacles.set(0, new Obstacle("conflict", false, "Never", ""));
    assertThat(reasons()).containsExactly("BLOCK conflict", "BLOCK check-missing check:e2e");
    forge.checks.add(Check.of("lint", "queued"));
    assertThat(reasons()).contains("WAIT check-missing check:e2e");
  }

  @Test
  void aCheckTiedToAnAppMustComeFromIt() {
    forge.required.add(new Requirement("build", "77", false));
    assertThat(reasons()).containsExactly("BLOCK check-wrong-app check:build");
    forge.checks.add(Check.of("build", "success").from("77"));
    assertThat(reasons()).isEmpty();
  }

  @Test
  void advisoryChecksYieldNotesUnlessRequired() {
    settings = "gate.advisory = ['coverage/*']";
    forge.checks.addAll(
        List.of(
            Check.of("coverage/a/b", "failure"),
            Check.of("lint", "failed").as(Check.Standing.ALLOWED_TO_FAIL)));
    assertThat(decide().allows()).isTrue();
    assertThat(decide().reasons())
        .extracting(Reason::remedy)
        .containsExactly("It is advisory.", "It is advisory.");
    forge.required.add(Requirement.named("coverage/a/b"));
    assertThat(reasons())
        .containsExactly("BLOCK check-failed check:coverage/a/b", "ALLOW check-failed check:lint");
  }

  @Test
  void theGateNeitherWaitsNorVouchesForItself() {
    forge.checks.clear();
    forge.checks.addAll(
        List.of(
            Check.of("Surety/Gate", "success"),
            Check.of("decide", "running").as(Check.Standing.OWN_JOB),
            Check.of("docs", "skipped")));
    Stream.of("surety/gate", "decide", "surety-gate")
        .map(Requirement::named)
        .forEach(forge.required::add);
    assertThat(reasons()).containsExactly("BLOCK no-checks no-checks");
    settings = "gate.no_checks = true";
    assertThat(reasons()).isEmpty();
    settings = "";
    forge.checks.add(Check.of("build", "failure"));
    assertThat(reasons()).containsExactly("BLOCK check-failed check:build");
  }

  @Test
  void onlyAnOpenRequestThatIsNoDraftMayMerge() {
    forge.draft = true;
    assertThat(decide().summary()).isEqualTo("The request is a draft.");
    assertThat(decide().missesTheHead()).isEmpty();
    for (var state : List.of(Request.State.MERGED, Request.State.CLOSED)) {
      forge.state = state;
      assertThat(reasons()).containsExactly("BLOCK not-open");
      assertThat(decide().missesTheHead()).isPresent();
    }
  }

  @Test
  void aMergeMustNameTheWholeCurrentHead() {
    pin = Optional.of(forge.head.toUpperCase(Locale.ROOT));
    assertThat(reasons()).isEmpty();
    pin = Optional.of(forge.head.substring(1));
    assertThat(reasons()).containsExactly("BLOCK missing-pin");
    pin = Optional.of("b".repeat(40));
    assertThat(decide().missesTheHead().map(Reason::line))
        .contains("The head is aaaaaaaa, not bbbbbbbb. Look at what changed, then use: MERGE");
  }

  @Test
  void aBlockingFindingBlocksWhoeverApproves() {
    findings.addAll(
        List.of(
            finding(Severity.BLOCK, "a.py", 3, "Undo it.", false),
            finding(Severity.BLOCK, null, null, "", false),
            finding(Severity.NOTE, "b.py", null, "", false)));
    approvers.add("ana");
    assertThat(reasons())
        .containsExactly(
            "BLOCK finding finding:rule:a.py", "BLOCK finding finding:rule", "ALLOW finding");
    assertThat(decide().reasons())
        .extracting(Reason::line)
        .containsExactly(
            "rule in a.py:3: Bad. Undo it.",
            "rule: Bad. See `surety explain rule`.",
            "rule in b.py: Bad.");
  }

  @Test
  void whatIsDeclaredOrOnProbationNeedsAPersonWhoIsNoAgent() {
    settings = "[agents.critic]\nbackend = 'codex'\naccounts = ['critic']";
    findings.add(finding(Severity.NOTE, "a.py", 3, "", true));
    further.addAll(
        List.of(
            new Reason(Outcome.NEEDS_APPROVAL, "access", "New", "", ""),
            new Reason(Outcome.ALLOW, "note", "Fine", "", "")));
    forge.approvers.addAll(List.of("author", "critic[bot]"));
    assertThat(reasons())
        .containsExactly("NEEDS_APPROVAL access", "NEEDS_APPROVAL declared", "ALLOW note");
    assertThat(decide().reasons().getFirst().remedy())
        .contains("surety approve 1 --head " + forge.head);
    forge.approvers.add("lead");
    assertThat(decide().reasons())
        .extracting(Reason::remedy)
        .containsExactly("Approved by lead.", "", "Approved by lead.");
    forge.approvers.clear();
    approvers.add("ana");
    assertThat(decide().allows()).isTrue();
  }

  @Test
  void settingsCanDemandATicketThatExistsOrHasASpec() {
    for (var demand : List.of("require_spec", "require_ticket")) {
      settings = "gate." + demand + " = true";
      assertThat(reasons()).containsExactly("BLOCK no-ticket no-ticket");
    }
    forge.description = "Ticket: t-1";
    tickets.add(new Facts.Ticket("t-1", false, false, List.of()));
    assertThat(reasons()).containsExactly("BLOCK unknown-ticket ticket:t-1");
    settings = "";
    assertThat(reasons()).containsExactly("ALLOW no-spec");
    settings = "gate.require_ticket = true";
    tickets.add(
        new Facts.Ticket("t-2", true, true, List.of(Reason.block("ticket", "No evidence", ""))));
    assertThat(reasons()).containsExactly("BLOCK ticket ticket:t-2", "ALLOW no-spec");
    settings = "gate.require_spec = true";
    assertThat(reasons()).contains("BLOCK no-spec ticket:t-1");
  }

  @Test
  void aWaiverExcusesOnlyWhatItNamesOnItsHeadForADay() {
    forge.checks.add(Check.of("e2e", "failure"));
    waive(forge.head, Duration.ofHours(24), "check:e2e");
    waive(forge.head, Duration.ofMinutes(-5), "check:e2e");
    waive("b".repeat(40), Duration.ZERO, "check:e2e");
    waive(forge.head, Duration.ZERO, "check:lint", "");
    assertThat(reasons()).containsExactly("BLOCK check-failed check:e2e");
    waive(forge.head, Duration.ofHours(23), "check:e2e");
    assertThat(decide().waivers()).containsExactly("w4");
    assertThat(decide().reasons())
        .extracting(Reason::remedy)
        .containsExactly("Waived by ana (w4).");
    assertThat(decide().summary()).isEqualTo("Allowed by a waiver.");
    pin = Optional.of("");
    assertThat(decide().allows()).isFalse();
    pin = Optional.empty();
    settings = "gate.advisory = ['e2e']";
    assertThat(decide().waivers()).isEmpty();
  }

  @Test
  void whereItsStatusIsRequiredOnlyTheGateCanMergeOnAWaiver() {
    forge.required.add(Requirement.named(Gate.STATUS));
    assertThat(decide().needsStatus()).isFalse();
    forge.checks.add(Check.of("e2e", "failure"));
    waive(forge.head, Duration.ZERO, "check:e2e");
    assertThat(decide().needsStatus()).isTrue();
    assertThat(decide().mergeCommand())
        .isEqualTo("surety gate merge https://forge.example/acme/shop/pull/1 --head " + forge.head);
    forge.required.set(0, Requirement.named("build"));
    assertThat(decide().needsStatus()).isFalse();
  }

  @Test
  void onlyAReasonThatStandsCanBeWaivedByItsFullOrBareName() {
    assertThatThrownBy(() -> Waiver.against(decide(), List.of("e2e"), "", ""))
        .isInstanceOfSatisfying(
            UserError.class, error -> assertThat(error.hint()).contains("surety gate check 1"));
    settings = "gate.advisory = ['lint']";
    forge.draft = true;
    forge.checks.addAll(List.of(Check.of("e2e", "failure"), Check.of("lint", "failure")));
    findings.addAll(
        List.of(
            finding(Severity.BLOCK, "a", 1, "", false),
            finding(Severity.BLOCK, "b", 1, "", false)));
    assertThat(
            Waiver.against(decide(), List.of("E2E", "finding:rule:b", "rule"), "Why", "t-1")
                .excuses())
        .containsExactly("check:e2e", "finding:rule:b", "finding:rule:a");
    assertThatThrownBy(() -> Waiver.against(decide(), List.of("lint"), "", ""))
        .isInstanceOfSatisfying(
            UserError.class,
            error ->
                assertThat(error.hint())
                    .isEqualTo("Name one of: check:e2e, finding:rule:a, finding:rule:b."));
  }

  @Test
  void waitingSlowsDownAndEndsAtTheLimitOrWhenNothingCanChange() {
    Function<Integer, Long> pause =
        seconds ->
            new Waiting(Duration.ofSeconds(100))
                .pauseAfter(decide(), Duration.ofSeconds(seconds))
                .map(Duration::toSeconds)
                .orElse(-1L);
    assertThat(pause.apply(0)).isEqualTo(-1);
    forge.checks.set(0, Check.of("build", "queued"));
    assertThat(Stream.of(0, 4, 50, 95, 100).map(pause)).containsExactly(1L, 4L, 30L, 5L, -1L);
    forge.checks.clear();
    findings.add(finding(Severity.NOTE, "a", 1, "", true));
    assertThat(Stream.of(29, 30).map(pause))
        .as("CI gets a moment to start")
        .containsExactly(29L, -1L);
    forge.draft = true;
    assertThat(pause.apply(0)).isEqualTo(-1);
  }

  private void waive(String head, Duration ago, String... excuses) {
    waivers.add(
        new Waivers.Entry(
            "w" + waivers.size(),
            NOW.minus(ago),
            "ana",
            Assurance.ASSERTED,
            true,
            false,
            new Waiver("", 1, head, List.of(excuses), "", "")));
  }

  private static Finding finding(
      Severity severity,
      @Nullable String path,
      @Nullable Integer line,
      String remedy,
      boolean declared) {
    return new Finding("rule", Family.CI, severity, path, line, "Bad.", "", remedy, declared, "");
  }

  private Decision decide() {
    return Judge.decide(
        new Facts(
            forge.project(),
            forge.snapshot(1),
            Optional.empty(),
            Config.parse(settings, "settings"),
            pin,
            findings,
            tickets,
            further,
            approvers,
            waivers,
            NOW),
        "MERGE");
  }

  private List<String> reasons() {
    return Clone.reasons(decide());
  }
}
