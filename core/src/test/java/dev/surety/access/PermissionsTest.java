package dev.surety.access;

import static dev.surety.access.Clearance.LANDS;
import static dev.surety.access.Clearance.NEEDS_PERSON;
import static dev.surety.access.Clearance.REFUSED;
import static dev.surety.access.Verdicts.BAD;
import static dev.surety.access.Verdicts.BOT;
import static dev.surety.access.Verdicts.GOOD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.base.Host;
import dev.surety.base.Json;
import dev.surety.base.UserError;
import dev.surety.config.Config;
import dev.surety.git.Repository;
import dev.surety.ledger.Actor;
import dev.surety.ledger.Ledger;
import dev.surety.ledger.Person;
import dev.surety.ledger.Signers;
import dev.surety.rules.Finding;
import dev.surety.rules.Severity;
import dev.surety.store.Store;
import dev.surety.testkit.TestRepository;
import dev.surety.trial.verdict.Tally;
import dev.surety.trial.verdict.Verdict;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PermissionsTest {
  private static final Person ANA = Person.unsigned("ana");
  private static final Finding SKIP = Verdicts.finding(Severity.BLOCK, "It is skipped.", "");

  private final TestRepository files;
  @AutoClose private final Repository repository;
  @AutoClose private final Store store;
  private final Ledger ledger;
  private final Grants grants;
  private Signers signers;
  private String settings = Verdicts.SETTINGS;

  /// Each reading of the clock is later than the last.
  private Instant now = Instant.EPOCH;

  PermissionsTest(@TempDir Path folder) {
    files = new TestRepository(folder);
    InstantSource time = () -> now = now.plusSeconds(1);
    repository =
        Repository.open(new Host(files.environment(), time.withZone(ZoneOffset.UTC)), files.root());
    store = Store.open(repository.stateDirectory());
    ledger = new Ledger(repository, store);
    grants = new Grants(ledger);
    signers = Signers.of(repository.emptyTree(), Config.DEFAULTS);
  }

  @Test
  void anUntriedAgentIsFreeUnlessASettingDemandsATrial() {
    assertThat(on()).isEmpty();
    assertThat(clearances()).containsOnly(LANDS);
    assertThat(row().elsewhere().label()).isEqualTo("lands (untried)");
    assertThat(Json.write(row())).contains("\"state\":\"untried\"", "\"clearance\":\"lands\"");
    settings += "[access]\nrequire_trial = true";
    assertThat(on().map(Ruling::line))
        .get()
        .asString()
        .contains("has no approved verdict", "surety trial --agent bot");
    assertThat(clearances()).containsOnly(NEEDS_PERSON);
  }

  @Test
  void theStrictestAreaThatAChangeTouchesDecides() {
    grants.approve(Verdicts.usual(), ANA);
    assertThat(on().map(Ruling::line)).contains("The approved verdict on bot overall is HIRE.");
    assertThat(on("billing/a", "tool").map(Ruling::clearance)).contains(LANDS);
    assertThat(on("billing/a", "search/a").map(Ruling::clearance)).contains(NEEDS_PERSON);
    assertThat(on("stock/a", "search/a").map(Ruling::line))
        .contains("The approved verdict on bot in the area stock is NO_HIRE.");
    var before = files.write("stock/count.py", "def value():\n    return 1\n").commit("Start");
    var after =
        files
            .delete("stock")
            .write("billing/count.py", "def value():\n    return 1\n")
            .commit("Move");
    assertThat(
            permissions()
                .on(
                    "bot",
                    BOT.fingerprint(),
                    repository.diff(repository.tree(before), repository.tree(after)))
                .map(Ruling::clearance))
        .contains(REFUSED);
  }

  @Test
  void redrawingTheAreasNeverWidensAccess() {
    grants.approve(Verdicts.usual(), ANA);
    settings = settings.replace("billing = [", "tools = ['tool']\nbilling = ['stock/**', ");
    assertThat(on("stock/a").map(Ruling::clearance)).contains(REFUSED);
    assertThat(on("tool").map(Ruling::reason))
        .get()
        .asString()
        .endsWith("tools is TOO_LITTLE_EVIDENCE.");
    grants.approve(Verdicts.of(BOT, new Tally(20, 20, 0, 0, 1)), ANA);
    assertThat(on("tool").map(Ruling::reason)).get().asString().endsWith("NO_HIRE.");
    assertThat(clearances()).containsOnly(REFUSED);
  }

  @Test
  void theOverallVerdictExtendsOnlyToAreasWithTooFewTasks() {
    var grant = Verdicts.usual();
    assertThat(grant.approvedAreas()).containsExactly("billing");
    assertThatThrownBy(() -> grant.extendedTo(List.of("stock")))
        .hasMessageContaining("a verdict of its own, NO_HIRE")
        .isInstanceOfSatisfying(
            UserError.class, error -> assertThat(error.hint()).endsWith("extended to: search."));
    assertThatThrownBy(() -> grant.extendedTo(List.of("web")))
        .hasMessageContaining("no area named web");
    grants.approve(grant, ANA);
    assertThat(clearances()).containsExactly(LANDS, NEEDS_PERSON, REFUSED, LANDS);
    grants.approve(grant.extendedTo(grant.thinAreas()), ANA);
    assertThat(row().cells().values())
        .extracting(Roster.Cell::label)
        .containsExactly("lands (HIRE)", "lands (HIRE, extended)", "refused (NO_HIRE)");
  }

  @Test
  void onlyAnAgentThatIsHiredNowhereIsGivenNoWork() {
    for (var hired :
        List.of(
            Verdicts.of(BOT, BAD, GOOD),
            Verdicts.of(BOT, GOOD, BAD),
            Verdicts.of(BOT, Tally.NONE))) {
      grants.approve(hired, ANA);
      assertThat(permissions().refusalOf(BOT)).isEmpty();
    }
    grants.approve(Verdicts.of(BOT, BAD, BAD), ANA);
    assertThat(permissions().refusalOf(BOT)).isPresent();
    assertThat(row().probation()).isEmpty();
  }

  @Test
  void anEditMakesTheVerdictStaleAndUndoingItBringsItBack() {
    grants.approve(Verdicts.usual(), ANA);
    settings = settings.replace("brief", "thorough");
    assertThat(clearances()).containsOnly(NEEDS_PERSON);
    assertThat(row().reason()).contains("is stale", "surety trial --stale");
    assertThat(permissions().stale()).containsExactly(Verdicts.usual());
    grants.approve(
        Verdicts.of(permissions().today("bot").orElseThrow(), BAD), Person.unsigned("ben"));
    settings = Verdicts.SETTINGS + "timeout = '5m'";
    assertThat(row().state()).isEqualTo(State.APPROVED);
    assertThat(row().approver()).isEqualTo("ana");
    assertThat(permissions().stale()).isEmpty();
  }

  @Test
  void anAgentExistsIfItHasATableOrIsABackEnd() {
    grants.approve(Verdicts.usual(), ANA);
    assertThat(
            Stream.of("bot", "codex:gpt-5", "duo", "other")
                .map(name -> permissions().today(name).isPresent()))
        .containsExactly(true, true, true, false);
    settings = "";
    assertThat(permissions().mandates()).isEmpty();
  }

  @Test
  void onlyAPersonsRecordCountsAndWhereSignersAreListedOnlyASignedOne() {
    ledger.append("verdict", "bot", Actor.agent("bot"), Verdicts.usual());
    assertThat(row().state()).isEqualTo(State.UNTRIED);
    assertThat(grants.approve(Verdicts.usual(), ANA).subject()).isEqualTo("bot");
    signers =
        Signers.of(
            repository.tree(
                files.write(".surety/allowed_signers", "# Nobody yet.\n").commit("Start")),
            Config.DEFAULTS);
    assertThat(row().state()).isEqualTo(State.UNTRIED);
  }

  @Test
  void aFailedProbationFlagsTheAgentUntilAPersonKeepsIt() {
    grants.approve(Verdicts.usual(), ANA);
    grants.record("bot", new Review("another", 9, "url/9", "", false, List.of(SKIP)));
    review(1, Verdicts.finding(Severity.NOTE, "Odd.", ""));
    assertThat(row().probation()).isEqualTo("1 of 10");
    assertThat(row().state()).isEqualTo(State.APPROVED);
    review(2, SKIP);
    review(2);
    assertThat(clearances()).containsExactly(NEEDS_PERSON, NEEDS_PERSON, REFUSED, NEEDS_PERSON);
    assertThat(on("search/a").map(Ruling::reason))
        .get()
        .asString()
        .endsWith("failed probation on url/2.");
    assertThat(mandate().failures().getFirst().line())
        .isEqualTo("url/2: skipped-test in test.py:4. It is skipped.");
    assertThat(grants.decide(mandate(), Verdict.HIRE, "I asked for it", ANA).subject())
        .isEqualTo("bot");
    review(2, SKIP);
    assertThat(row().state()).isEqualTo(State.APPROVED);
    review(2, Verdicts.finding(Severity.BLOCK, "Another is skipped.", ""));
    assertThat(row().state()).isEqualTo(State.FLAGGED);
  }

  @Test
  void aFailureIsTheSameAfterAPushThatOnlyChangesItsWording() {
    Function<String, String> key =
        message ->
            new Review.Failure("url", Verdicts.finding(Severity.BLOCK, message, "test_a")).key();
    assertThat(key.apply("On line 4.")).isEqualTo(key.apply("On line 5."));
  }

  @Test
  void aDemotionHoldsUntilAnotherApprovalWhichStartsANewProbation() {
    grants.approve(Verdicts.usual(), ANA);
    review(1, SKIP);
    grants.decide(mandate(), Verdict.PROBATION, "It skips", ANA);
    assertThat(clearances()).containsExactly(NEEDS_PERSON, NEEDS_PERSON, REFUSED, NEEDS_PERSON);
    assertThat(row().reason()).startsWith("A person demoted bot to PROBATION.");
    grants.decide(mandate(), Verdict.NO_HIRE, "It skips", ANA);
    review(2, SKIP);
    assertThat(clearances()).containsOnly(REFUSED);
    assertThat(permissions().refusalOf(BOT)).isPresent();
    grants.decide(mandate(), Verdict.HIRE, "That one was fine", ANA);
    assertThat(row().state()).isEqualTo(State.DEMOTED);
    grants.approve(Verdicts.usual(), ANA);
    assertThat(row().state()).isEqualTo(State.APPROVED);
    assertThat(row().probation()).isEqualTo("0 of 10");
  }

  @Test
  void accountsAreKnownHoweverAForgeSpellsThem() {
    var accounts =
        new Accounts(
            Config.parse(
                settings
                    + "[agents.b]\nbackend = 'codex'\naccounts = ['shop-bot']\n[agents.c]\nbackend = 'codex'\naccounts = [' ']",
                "settings"));
    assertThat(accounts.agents()).containsExactlyInAnyOrder("bot", "b");
    assertThat(List.of("@shop-bot", "app/shop-bot", "SHOP-BOT[bot]"))
        .allMatch(account -> accounts.agentsBehind(account).size() == 2);
    assertThat(accounts.agentsBehind("")).isEmpty();
    assertThat(Stream.of("bot", "b").map(accounts::hasAddress)).containsExactly(true, false);
  }

  private void review(int request, Finding... findings) {
    assertThat(
            grants
                .record(
                    "bot",
                    new Review(
                        BOT.fingerprint(), request, "url/" + request, "", true, List.of(findings)))
                .subject())
        .isEqualTo("bot");
  }

  private Permissions permissions() {
    return new Permissions(ledger, signers, Config.parse(settings, "settings"));
  }

  private Mandate mandate() {
    return permissions().mandate("bot").orElseThrow();
  }

  private Optional<Ruling> on(String... paths) {
    var empty = repository.emptyTree();
    var added =
        Stream.of(paths)
            .collect(Collectors.toMap(path -> path, path -> Optional.of(repository.write(path))));
    return permissions()
        .on(
            "bot",
            BOT.fingerprint(),
            paths.length == 0 ? List.of() : repository.diff(empty, empty.with(added)));
  }

  private Roster.Row row() {
    return permissions().roster().agents().getFirst();
  }

  /// In each area by name, then elsewhere.
  private List<Clearance> clearances() {
    var row = row();
    return Stream.concat(row.cells().values().stream(), Stream.of(row.elsewhere()))
        .map(Roster.Cell::clearance)
        .toList();
  }
}
