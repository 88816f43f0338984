package dev.surety.patrol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.surety.agent.Agent;
import dev.surety.agent.AgentRunner;
import dev.surety.agent.Agents;
import dev.surety.base.Host;
import dev.surety.base.Json;
import dev.surety.canary.CanaryResult;
import dev.surety.config.Config;
import dev.surety.git.Repository;
import dev.surety.sandbox.Sandbox;
import dev.surety.store.Store;
import dev.surety.testkit.TestRepository;
import dev.surety.ticket.Board;
import dev.surety.ticket.Filing;
import dev.surety.ticket.Filter;
import dev.surety.ticket.Ticket;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Every call opens the store afresh, as a restart would.
class PatrolTest {
  private static final Agent IDLER = Agent.command("idler", List.of("true"));
  private static final String ACTS =
      "echo CANARY_OK > canary.txt; echo Done; echo '{\"version\": \"1.0.0\"}' > $SURETY_USAGE";

  @TempDir Path folder;
  private TestRepository git;
  private String settings = "";
  private final List<String> log = new ArrayList<>();
  private volatile Instant now = Instant.now();

  private final Clock clock =
      new Clock() {
        @Override
        public ZoneId getZone() {
          return ZoneOffset.UTC;
        }

        @Override
        public Clock withZone(ZoneId zone) {
          return this;
        }

        // An agent puts the machine to sleep by leaving a file.
        @Override
        public Instant instant() {
          if (folder.resolve("asleep").toFile().delete()) {
            now = now.plus(Duration.ofHours(8));
          }
          return now;
        }
      };

  @BeforeEach
  void createRepository() {
    git = new TestRepository(folder);
    git.write("a.txt", "one\n").write("b.txt", "one\n").commit("Start");
  }

  @Test
  void churnTakesThreeDistinctTicketsOnOneBackEndWithinTenMinutes() {
    sawEmpty(IDLER, "t-1", "t-1", "t-2");
    sawEmpty(Agent.command("other", List.of("true")), "t-3");
    pass(Duration.ofMinutes(11));
    sawEmpty(IDLER, "t-3", "t-4");
    assertThat(paused()).isEmpty();

    sawEmpty(IDLER, "t-5");
    assertThat(paused()).containsExactly("idler");
    assertThat(tickets())
        .singleElement()
        .satisfies(ticket -> assertThat(ticket.type()).isEqualTo("investigation"));
  }

  @Test
  void aChurnPauseExpiresByItselfAcrossRestartsAndIsNotProlonged() {
    sawEmpty(IDLER, "t-1", "t-2", "t-3");
    pass(Duration.ofMinutes(29));
    sawEmpty(IDLER, "t-4", "t-5", "t-6");
    assertThat(paused()).containsExactly("idler");

    pass(Duration.ofMinutes(1));
    assertThat(paused()).isEmpty();
    assertThat(round().alerts()).isEmpty();
  }

  @Test
  void aLiftedChurnPauseDoesNotComeBackOnTheOldEvidence() {
    sawEmpty(IDLER, "t-1", "t-2", "t-3");
    with((_, store) -> new Pauses(store, clock).lift("idler"));

    assertThat(round().alerts()).isEmpty();
    assertThat(paused()).isEmpty();
  }

  @Test
  void driftIsFiledOnceTouchesNothingAndStaysQuietAfterItsTicketIsClosed() throws IOException {
    git.write("a.txt", "two\n").write("scratch.txt", "untracked\n");
    var index = Files.readAllBytes(git.root().resolve(".git/index"));
    pass(Duration.ofHours(23));
    assertThat(round().alerts()).isEmpty();

    pass(Duration.ofHours(2));
    assertThat(round().alerts())
        .singleElement()
        .satisfies(alert -> assertThat(alert.text()).contains("1 file"));
    var id = tickets().getFirst().id();
    with((repository, store) -> new Board(repository, store).close(id, "Mine", false));
    git.write("a.txt", "three\n");
    pass(Duration.ofDays(3));

    assertThat(round().alerts()).isEmpty();
    assertThat(tickets()).hasSize(1);
    assertThat(git.read("a.txt")).isEqualTo("three\n");
    assertThat(git.root().resolve(".git/index")).hasBinaryContent(index);

    git.commit("Keep it");
    git.write("a.txt", "four\n");
    assertThat(round().alerts()).hasSize(1);
    assertThat(tickets()).hasSize(2);
  }

  @Test
  void driftCountsStagedAndDeletedFilesButNotOneThatWasRestored() throws IOException {
    git.write("a.txt", "two\n").write("new.txt", "staged\n").git("add", "new.txt");
    Files.delete(git.root().resolve("b.txt"));
    assertThat(round().alerts()).isEmpty();
    git.write("a.txt", "one\n");
    pass(Duration.ofDays(2));

    assertThat(round().alerts()).hasSize(1);
    assertThat(tickets().getFirst().fields().text("description"))
        .contains("2 files.\n\n- b.txt\n- new.txt\n\n");
  }

  @ParameterizedTest
  @CsvSource({"50, - f59", "52, - and 2 more"})
  void aDriftTicketListsFiftyFiles(int count, String last) {
    IntStream.range(10, 10 + count).forEach(i -> git.write("f" + i, "new\n"));
    git.git("add", "--all");
    pass(Duration.ofDays(2));

    round();

    assertThat(tickets().getFirst().fields().text("description"))
        .contains("- f59\n", last + "\n\nAgents")
        .doesNotContain("f60");
  }

  @Test
  void detectorsThatAreSwitchedOffDoNothing() {
    settings = "patrol.detectors = []";
    git.write("a.txt", "two\n");
    pass(Duration.ofDays(2));

    sawEmpty(IDLER, "t-1", "t-2", "t-3");

    assertThat(round(IDLER)).isEqualTo(new Patrol.Round(List.of(), List.of()));
    assertThat(tickets()).isEmpty();
  }

  @Test
  void aRoundFiresOnChurnThatWasNotedButNeverChecked() {
    with((repository, store) -> {
      var churn = new Churn(store, clock, new Filing(new Board(repository, store)));
      List.of("t-1", "t-2", "t-3").forEach(ticket -> churn.observe("idler", ticket));
      return true;
    });

    assertThat(round().alerts())
        .extracting(Alert::text)
        .isEqualTo(log)
        .singleElement()
        .asString()
        .contains("idler is paused until", "t-1, t-2, t-3");
  }

  @Test
  void onlyABackEndsOwnChurnPauseKeepsItsChurnFromCounting() {
    var until = now.plus(Duration.ofDays(1));
    var outage = new Pause("idler", "outage", "no quota", until);
    var other = new Pause("other", Churn.NAME, "idle", until.plusSeconds(1));
    with((_, store) -> {
      List.of(outage, other).forEach(new Pauses(store, clock)::add);
      return true;
    });

    sawEmpty(IDLER, "t-1", "t-2", "t-3");

    assertThat(round(IDLER).canaries()).as("a paused back end is not tested").isEmpty();
    List<Pause> lifted = with((_, store) -> new Pauses(store, clock).lift("idler"));
    assertThat(lifted).extracting(Pause::cause).containsExactly("outage", "churn");
    assertThat(paused()).containsExactly("other");
    assertThat(round(IDLER).canaries()).hasSize(1);
  }

  @Test
  void anEnrolledBackEndIsFirstTestedADayLaterAndOneThatCannotStartIsUntested() {
    var absent = Agent.command("absent", List.of("no-such-program"));
    with((repository, store) -> {
      patrol(repository, store).enrol(List.of(absent));
      return true;
    });
    assertThat(round(absent).canaries()).isEmpty();

    pass(Duration.ofDays(1));

    assertThat(round(absent).canaries())
        .extracting(CanaryResult::status)
        .containsExactly(CanaryResult.Status.UNTESTED);
    assertThat(Pauses.backendOf(Agents.resolve(Config.DEFAULTS, "claude:opus")))
        .isEqualTo("claude");
  }

  @Test
  void aFailingNotifyCommandIsLoggedWithItsStatus() {
    settings = "notify.command = ['sh', '-c', 'exit 3']";

    sawEmpty(IDLER, "t-1", "t-2", "t-3");

    assertThat(log).hasSize(2).last().asString().contains("not sent: sh ended with status 3");
  }

  @Test
  void aBrokenBackEndIsPausedForAnHourAndItsTicketNamesBothVersions() {
    assertThat(round(script(ACTS)).canaries()).hasSize(1);
    var broken = script("echo Done; echo '{\"version\": \"2.0.0\"}' > $SURETY_USAGE");
    pass(Duration.ofHours(23));
    assertThat(round(broken).canaries()).isEmpty();

    pass(Duration.ofHours(1));
    assertThat(round(broken).alerts()).extracting(Alert::event).containsExactly("canary");
    assertThat(paused()).containsExactly("cli");
    assertThat(tickets().getFirst().fields().text("description"))
        .contains("worked on 1.0.0, fails on 2.0.0");

    pass(Duration.ofHours(1));
    assertThat(round(broken).canaries()).isEmpty();
    assertThat(paused()).isEmpty();
  }

  @Test
  void expiredCredentialsNoNetworkAndSleepPauseNothing() {
    for (var outage :
        List.of("exit 77", "exit 75", "touch '" + folder.resolve("asleep") + "'; exit 1")) {
      assertThat(round(script(outage)).canaries())
          .extracting(CanaryResult::status)
          .containsExactly(CanaryResult.Status.UNTESTED);
      assertThat(paused()).isEmpty();
      pass(Duration.ofHours(1));
    }
    assertThat(tickets()).isEmpty();
  }

  @Test
  void alertsReachTheCommandAndTheWebhookAndAFailureOnlyGoesToTheLog() throws IOException {
    var bodies = new CopyOnWriteArrayList<String>();
    var server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            bodies.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            exchange.sendResponseHeaders(500, -1);
          }
        });
    server.start();
    try {
      git.environment()
          .put("HOOK", "http://127.0.0.1:" + server.getAddress().getPort() + "/private");
      settings = "notify = { command = [\"tee\", \"../heard\"], webhook = \"${HOOK}\" }";
      sawEmpty(IDLER, "t-1", "t-2", "t-3");
    } finally {
      server.stop(0);
    }

    assertThat(bodies).containsExactly(git.read("../heard").strip());
    assertThat(Json.tree(bodies.getFirst()).path("event").asString()).isEqualTo("churn");
    assertThat(log).hasSize(2).last().asString().contains("answered 500").doesNotContain("private");
  }

  private static Agent script(String shell) {
    return Agents.resolve(
        Config.parse(
            "[agents.cli]\nretries = 0\ncommand = " + Json.write(List.of("sh", "-c", shell)),
            "test"),
        "cli");
  }

  private void pass(Duration time) {
    now = now.plus(time);
  }

  private void sawEmpty(Agent agent, String... tickets) {
    with((repository, store) -> {
      List.of(tickets).forEach(ticket -> patrol(repository, store).sawEmptyDiff(agent, ticket));
      return true;
    });
  }

  private Patrol.Round round(Agent... agents) {
    return with((repository, store) -> {
      try (var runner =
          new AgentRunner(
              repository.host(),
              Config.DEFAULTS,
              store,
              Sandbox.require(repository.host(), true))) {
        return patrol(repository, store).round(List.of(agents), () -> runner);
      }
    });
  }

  private List<String> paused() {
    return with(
        (_, store) -> new Pauses(store, clock).current().stream().map(Pause::backend).toList());
  }

  private List<Ticket> tickets() {
    return with((repository, store) -> new Board(repository, store).list(Filter.ALL));
  }

  private Patrol patrol(Repository repository, Store store) {
    return new Patrol(
        repository, store, new Notifier(repository, Config.parse(settings, "test"), log::add));
  }

  private <T> T with(BiFunction<Repository, Store, T> action) {
    try (var repository = Repository.open(new Host(git.environment(), clock), git.root());
        var store = Store.open(repository.stateDirectory())) {
      return action.apply(repository, store);
    }
  }
}
