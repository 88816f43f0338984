package dev.surety.gate.guard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Host;
import dev.surety.config.Config;
import dev.surety.forge.Check;
import dev.surety.forge.MergeMethod;
import dev.surety.forge.Requirement;
import dev.surety.gate.Clone;
import dev.surety.gate.Decision;
import dev.surety.gate.Outcome;
import dev.surety.gate.Reason;
import dev.surety.gate.Stamps;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// The guard's rulings on merges, approvals and waivers.
class RulingsTest {
  private static final Caller MAIN = new Caller("claude", "s1", false);

  @TempDir Path folder;

  private static Guard guard(Clone clone, Caller caller, Guard.Mode mode) {
    return new Guard(clone.repository.host(), clone.files.root(), Optional.empty(), caller, mode);
  }

  private static List<Ruling> judge(Guard guard, String line) {
    return guard.judge(CommandReader.read(line, guard.directory(), guard.directory()).acts());
  }

  private static Ruling merge(Clone clone, Guard.Mode mode) {
    var act =
        (Act.Merge)
            Table.read("gh pr merge 1 --match-head-commit " + clone.forge.head).acts().getFirst();
    return new ForgeRulings(guard(clone, MAIN, mode)).ask(clone.gate, act);
  }

  @Test
  void onlyAnEnforcingGuardSpendsTheWaiverOfAMerge() {
    try (var clone = Clone.of(folder, "surety.toml", "gate.advisory = ['lint']")) {
      clone.forge.checks.add(Check.of("lint", "failure"));
      clone.waiveRedCheck();
      assertThat(merge(clone, Guard.Mode.EXPLAIN).reasons())
          .containsExactly("Allowed by a waiver.");
      assertThat(merge(clone, Guard.Mode.OBSERVE).allowed()).isTrue();
      assertThat(clone.report(9).decisions()).hasSize(1);
      clone.forge.required.add(Requirement.named("surety/gate"));
      assertThat(merge(clone, Guard.Mode.ENFORCE).reasons())
          .singleElement()
          .asString()
          .contains("Use: surety gate merge");
      clone.forge.required.clear();
      assertThat(merge(clone, Guard.Mode.ENFORCE).allowed()).isTrue();
      var again = merge(clone, Guard.Mode.ENFORCE);
      assertThat(again.allowed()).isFalse();
      assertThat(again.act()).isEqualTo("merges request 1, pinned to " + clone.forge.head);
      assertThat(again.reasons()).singleElement().asString().contains("\"e2e\" did not pass");
    }
  }

  @Test
  void aCommandCannotChooseWhereTheTokenIsSent() {
    try (var clone = Clone.of(folder)) {
      clone.files.git("remote", "set-url", "origin", "git@forge.localhost:acme/shop.git");
      for (var target :
          List.of(
              "gh pr merge 1 -R other.localhost/acme/shop",
              "GH_HOST=other.localhost gh pr merge 1 -R acme/shop",
              "gh pr merge http://forge.localhost/acme/shop/pull/1")) {
        var line = target + " --match-head-commit abc";
        var host = new HashMap<>(clone.files.environment());
        host.put("GH_ENTERPRISE_TOKEN", "dummy");
        var guard =
            new Guard(
                new Host(host, Clock.systemUTC()),
                clone.files.root(),
                Optional.empty(),
                MAIN,
                Guard.Mode.EXPLAIN);
        assertThat(judge(guard, line).getFirst().reasons().getFirst())
            .as(line)
            .endsWith("this clone's forge is https://forge.localhost");
      }
    }
  }

  @Test
  void anAgentMayNotGiveTheApprovalThatTheGateWaitsFor() {
    try (var clone = Clone.of(folder)) {
      var environment = new HashMap<>(clone.files.environment());
      environment.put("GH_ENTERPRISE_TOKEN", "dummy");
      var guard =
          new Guard(
              new Host(environment, Clock.systemUTC()),
              clone.files.root(),
              Optional.empty(),
              MAIN,
              Guard.Mode.EXPLAIN);
      assertThat(judge(guard, "gh pr review 1 -a").getFirst().allowed())
          .as("with no forge")
          .isTrue();
      clone.files.git("remote", "set-url", "origin", "https://forge.example/acme/shop.git");
      record(clone, 1, Outcome.NEEDS_APPROVAL);
      record(clone, 2, Outcome.NEEDS_APPROVAL);
      record(clone, 2, Outcome.BLOCK);
      assertThat(
              judge(
                  guard,
                  "gh pr review '#1' -a; gh pr review -a; gh pr review 2 -a; gh pr review -a -R acme/other"))
          .extracting(Ruling::allowed)
          .containsExactly(false, false, true, true);
      assertThat(judge(guard, "gh pr review 1 -a").getFirst().act())
          .isEqualTo("approves request 1 on the forge");
    }
  }

  private static void record(Clone clone, int request, Outcome outcome) {
    clone.gate.record(
        new Decision(
            "",
            request,
            "",
            "",
            "",
            "",
            outcome,
            List.of(new Reason(outcome, "", "", "", "")),
            List.of(),
            MergeMethod.MERGE,
            ""));
  }

  @Test
  void onlyAMainAgentThatIsAllowedToGetsAStampForAWaiver() {
    try (var clone = Clone.of(folder, "surety.toml", "gate.agent_waivers = true")) {
      var waive = "surety gate waive 1";
      var main = guard(clone, MAIN, Guard.Mode.ENFORCE);
      assertThat(
              Stream.of(
                  judge(
                      new Guard(
                          main.host(),
                          main.directory(),
                          Optional.of(Config.DEFAULTS),
                          MAIN,
                          main.mode()),
                      waive),
                  judge(guard(clone, new Caller("claude", "s1", true), main.mode()), waive),
                  judge(guard(clone, new Caller("gemini", "s1", false), main.mode()), waive),
                  judge(main, waive + " --approver Sam"),
                  judge(main, "n=1; surety gate waive $n"),
                  judge(main, "surety gate waive feature"),
                  judge(main, waive + " && surety approve 1")))
          .noneMatch(Ruling::allAllow);
      assertThat(judge(guard(clone, MAIN, Guard.Mode.OBSERVE), waive))
          .matches(rulings -> rulings.getFirst().allowed());
      var stamps = new Stamps(clone.repository);
      assertThat(stamps.take(1)).isEmpty();
      judge(main, waive);
      assertThat(stamps.take(1)).contains("claude:s1");
    }
  }

  @Test
  void everyRefusalOfALineIsRecordedWithWhetherItWasEnforced() {
    try (var clone = Clone.of(folder)) {
      var line =
          "surety ticket signoff t-1; git push origin topic; git push; git push origin main; gh pr merge 1 --match-head-commit abc";
      var enforcing = guard(clone, MAIN, Guard.Mode.ENFORCE);
      enforcing.record(judge(enforcing, "git push origin topic"));
      enforcing.record(judge(enforcing, line));
      var observing = guard(clone, new Caller("codex", "", true), Guard.Mode.OBSERVE);
      observing.record(judge(observing, line));
      assertThat(clone.report(9).refusals())
          .extracting(
              row -> row.session() + " " + row.refusal().enforced() + " " + row.refusal().acts())
          .containsExactly(
              "codex false [signs a ticket off as the main agent, pushes main]",
              "claude:s1 true [pushes main]");
    }
  }
}
