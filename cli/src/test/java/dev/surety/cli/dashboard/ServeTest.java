package dev.surety.cli.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Host;
import dev.surety.base.Json;
import dev.surety.base.Sha256;
import dev.surety.cli.Cli;
import dev.surety.gate.Waiver;
import dev.surety.git.Repository;
import dev.surety.ledger.Actor;
import dev.surety.ledger.Ledger;
import dev.surety.ledger.Person;
import dev.surety.store.Store;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Tools;
import dev.surety.testkit.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServeTest {
  @TempDir Path folder;
  private TestRepository repository;

  @BeforeEach
  void createRepository() {
    repository = new TestRepository(folder);
  }

  private Transcript surety(String... arguments) {
    return Cli.surety(repository, arguments);
  }

  @Test
  void answersOnlyReadsWithTheTokenAndItsOwnHost() throws IOException {
    surety("ticket", "create", "Private plan").check();
    try (var served = new Served(repository)) {
      var board = served.url().getPath() + "board.html";
      var host = served.url().getAuthority();
      assertThat(served.url().getHost()).isEqualTo("127.0.0.1");
      assertThat(served.request("GET " + board, "localhost:9"))
          .contains(
              " 200 ",
              "Private plan",
              "Content-security-policy: default-src 'none'",
              "frame-ancestors 'none'")
          .doesNotContain("unsafe-inline");
      assertThat(
              List.of(
                  served.request("GET /board.html", host),
                  served.request("GET /" + "0".repeat(32) + "/board.html", host),
                  served.request("GET " + board, "127.0.0.1.invalid")))
          .allSatisfy(response ->
              assertThat(response)
                  .contains(" 403 ")
                  .doesNotContain("Private plan", served.url().getPath()));
      assertThat(served.request("POST " + board, host)).contains(" 405 ");
      for (var page :
          List.of(
              "../config",
              "run-.._2fsurety.html",
              "ticket-_zz.html",
              "commit---all.html",
              "attempt-a.1.html")) {
        assertThat(served.get(page)).contains(" 404 ", "There is no such page");
      }
      assertThat(surety("serve", "--port", "" + served.url().getPort()).exits(1).err())
          .contains("Cannot listen");
    }
  }

  @Test
  void anEmptyPageNamesTheCommandThatFillsIt() throws IOException {
    try (var served = new Served(repository)) {
      assertThat(served.get("")).contains("surety work");
      assertThat(served.get("board.html")).contains("surety ticket create");
      assertThat(served.get("changes.html")).contains("surety work", "git commit");
      assertThat(served.get("trials.html")).contains("surety trial --agent");
      assertThat(served.get("agents.html")).contains("surety canary", "surety ab");
      assertThat(served.get("ledger.html")).contains("surety gate check", "surety ledger sync");
    }
  }

  @Test
  void groupsSearchesAndPagesTheBoard() throws IOException {
    var lines =
        IntStream.range(100, 170)
            .mapToObj(n -> "{\"id\":\"t-%d\",\"title\":\"Chore %<d\"}\n".formatted(n))
            .collect(Collectors.joining());
    Cli.suretyWithInput(repository, lines, "ticket", "import", "-").check();
    surety("ticket", "create", "Crash at 100%", "--id", "Odd/id_1", "-t", "bug", "-p", "0").check();
    surety("ticket", "create", "Its review", "--parent", "Odd/id_1", "--labels", "follow-up")
        .check();
    try (var served = new Served(repository)) {
      assertThat(served.get("board.html"))
          .containsSubsequence(
              "Crash at 100%", "class=\"grouped", "Its review", "Chore 100", "All 71")
          .containsOnlyOnce("Its review");
      assertThat(served.get("board.html?q=100%25"))
          .contains("Crash at", "ticket-_4fdd_2fid_5f1.html")
          .doesNotContain("Chore");
      assertThat(served.get("ticket-_4fdd_2fid_5f1.html")).contains("<h1>Crash at 100%</h1>");
      assertThat(served.get("board.html?type=bug&priority=1")).contains("No ticket matches");
      assertThat(served.get("board.html?status=open&page=2"))
          .contains("Chore 169", "Previous")
          .doesNotContain("Chore 100", ">Next<");
    }
  }

  @Test
  void numbersLinesPastASecretAndNeverShowsIt() throws IOException {
    var body =
        Base64.getEncoder()
            .encodeToString(
                HexFormat.of().parseHex((Sha256.of("one") + Sha256.of("two")).substring(0, 96)));
    var marker = "PRIVATE" + " KEY-----\n";
    repository.write("notes.txt", "first\n").commit("Start");
    var commit =
        repository
            .write(
                "notes.txt",
                "first\n-----BEGIN "
                    + marker
                    + body
                    + "\n"
                    + body
                    + "\n-----END "
                    + marker
                    + "last \u202Eline\n")
            .commit("Add notes");
    try (var served = new Served(repository)) {
      assertThat(served.get("commit-" + commit + ".html"))
          .containsSubsequence(
              ">2</td><td>+</td><td>[redacted]",
              "class=\"pinned",
              ">6</td><td>+</td><td>last \\u202eline")
          .doesNotContain(body);
    }
  }

  @Test
  void saysWhoSignedAndWhenAChainIsBroken() throws IOException {
    Tools.require("ssh-keygen");
    var key = folder.resolve("key");
    repository
        .run(Map.of(), "ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key.toString())
        .check();
    repository.write("README", "Shop\n").commit("Start");
    try (var served = new Served(repository);
        var git =
            Repository.open(
                new Host(repository.environment(), Clock.systemUTC()), repository.root());
        var store = Store.open(git.stateDirectory())) {
      var ledger = new Ledger(git, store);
      ledger.append("note", "keyed", new Person("owner", Optional.of(key)), Map.of());
      ledger.append("note", "bare", new Person("owner", Optional.empty()), Map.of());
      ledger.append(
          "waiver",
          "shop#7",
          Actor.human("owner"),
          new Waiver("shop", 7, "abc", List.of("check:lint"), "The linter is down", "t-1"));
      assertThat(served.get("ledger.html")).contains(">whole<", "The linter is down", ">unused<");
      assertThat(served.get("ledger.html?subject=keyed")).contains(">self-attested<");

      repository
          .write(".surety/allowed_signers", "owner " + Files.readString(folder.resolve("key.pub")))
          .commit("List signers");
      assertThat(served.get("ledger.html?subject=keyed")).contains(">signed<");
      assertThat(served.get("ledger.html?subject=bare")).contains(">not counted<");

      store.update("UPDATE ledger_records SET subject = 'other' WHERE seq = 1");
      assertThat(served.get("ledger.html"))
          .contains(">broken<", "surety ledger retire")
          .doesNotContain(">whole<", "The linter is down");
    }
  }

  @Test
  void theReportHasNoDeadLinkAndReplacesOnlyItself() throws IOException {
    surety("ticket", "create", "Kept", "--id", "t-1").check();
    var site = folder.resolve("site");
    assertThat(surety("report", site.toString()).check().out())
        .endsWith(site.resolve("index.html") + "\n");
    assertThat(site.resolve("ticket-t-1.html"))
        .content()
        .contains("Kept")
        .doesNotContain("<script");

    Files.writeString(site.resolve("mine.html"), "mine");
    assertThat(surety("report", site.toString(), "--limit", "1").check().out())
        .contains("left others out");
    assertThat(site.resolve("ticket-t-1.html")).doesNotExist();
    assertThat(site.resolve("mine.html")).hasContent("mine");
    var links =
        Pattern.compile("href=\"([^#\"]+)")
            .matcher(Files.readString(site.resolve("board.html")))
            .results()
            .map(link -> site.resolve(link.group(1)));
    assertThat(links.toList()).contains(site.resolve("omitted.html")).allMatch(Files::exists);

    repository.write("docs/index.html", "mine");
    assertThat(surety("report", "docs").exits(1).err()).contains("not a report's");
    assertThat(repository.read("docs/index.html")).isEqualTo("mine");
  }

  @Test
  void statusListsWhatWaits() {
    assertThat(surety("status").check().out()).contains("Waiting for a person: nothing", "$0.00");
    surety("ticket", "create", "Decide \033[2J this", "--id", "t-1", "--labels", "needs-person")
        .check();
    assertThat(surety("status").check().out())
        .contains("Waiting for a person: 1", "$ surety ticket show t-1")
        .doesNotContain("\033");
    assertThat(Json.tree(surety("status", "--json").out()).at("/waiting/0/ticket").asString())
        .isEqualTo("t-1");
  }
}
