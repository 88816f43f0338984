package dev.surety.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.agent.Agent;
import dev.surety.agent.Agents;
import dev.surety.agent.Outcome;
import dev.surety.agent.Role;
import dev.surety.agent.Run;
import dev.surety.agent.Telemetry;
import dev.surety.base.Host;
import dev.surety.config.Config;
import dev.surety.git.Repository;
import dev.surety.git.Tree;
import dev.surety.ledger.Ledger;
import dev.surety.ledger.LedgerRecord;
import dev.surety.ledger.Person;
import dev.surety.ledger.Signers;
import dev.surety.store.Store;
import dev.surety.testkit.TestRepository;
import dev.surety.trial.task.Form;
import dev.surety.trial.verdict.Policy;
import dev.surety.trial.verdict.Tally;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TailorTest {
  private static final String DUO = "[agents.a]\nbackend = \"duo\"\n";

  @Test
  void dropsAnUnusedPrivilegeAndSaysThatAShellCanStillPush() {
    var proposal =
        propose(DUO, "read_file", "edit_file", "run_command", "get_job_logs", "todo_write");

    assertThat(proposal.tools())
        .containsExactly("read_write_files", "read_only_gitlab", "run_commands");
    assertThat(proposal.unknown()).isEmpty();
    assertThat(proposal.text())
        .contains("Dropping use_git is moot: run_commands is a shell, which can still push.");
  }

  @Test
  void narrowsToReadingAndNamesWhatItDoesNotKnow() {
    var proposal = propose(DUO, "read_file", "summon");

    assertThat(proposal.tools()).containsExactly("run_mcp_tools", "read_only_files");
    assertThat(proposal.moot()).isEmpty();
    assertThat(proposal.text()).contains("Unknown: summon.");
  }

  @Test
  void neverWidens() {
    assertThat(
            propose(DUO + "tools = [\"read_only_files\", \"use_git\"]", "read_file", "edit_file")
                .tools())
        .containsExactly("read_only_files");
    assertThat(
            propose("[agents.a]\nbackend = \"claude\"\ntools = [\"Read\"]", "Read", "Bash")
                .changesAnything())
        .isFalse();
  }

  @Test
  void keepsPatternsAliasesAndServersThatWereUsed() {
    var proposal =
        propose(
            "[agents.a]\nbackend = \"claude\"\ntools = [\"Bash(pytest *)\", \"Edit\", \"Task\", \"mcp__docs\"]",
            "Bash",
            "Agent",
            "mcp__docs__find");

    assertThat(proposal.tools()).containsExactly("Bash(pytest *)", "Task", "mcp__docs");
    assertThat(proposal.unknown()).containsExactly("mcp__docs__find");
    assertThat(proposal.moot()).isEmpty();
    assertThat(propose("[agents.a]\nbackend = \"opencode\"", "write").tools())
        .containsExactly("edit");
  }

  @Test
  void editsOnlyThatSettingHoweverTheFileIsWritten() {
    var edits =
        Map.of(
            "", "[agents.a]\ntools = [\"x\"]\n",
            "[agents.b]\r\ntools = [\"y\"]",
                "[agents.b]\r\ntools = [\"y\"]\r\n\r\n[agents.a]\r\ntools = [\"x\"]\r\n",
            "[ agents.\"a\" ] # mine\r\n", "[ agents.\"a\" ] # mine\r\ntools = [\"x\"]\r\n",
            "[agents.b]\ntools = 'y'\n[agents.a]\ntools = [\n  \"y]\", # why ]\n] # end\n",
                "[agents.b]\ntools = 'y'\n[agents.a]\ntools = [\"x\"] # end\n",
            "[agents]\na = { model = \"m\" }\n",
                "[agents]\na = { tools = [\"x\"], model = \"m\" }\n",
            "agents.a.model = \"m\"\n", "agents.a.tools = [\"x\"]\nagents.a.model = \"m\"\n",
            "[agents.a]\ninstructions = '''\ntools = []\n'''\n",
                "[agents.a]\ntools = [\"x\"]\ninstructions = '''\ntools = []\n'''\n");

    edits.forEach((before, after) ->
        assertThat(ToolsSetting.written(before, "a", List.of("x"))).isEqualTo(after));
  }

  @Test
  void theDiffAppliesAndAFileThatChangedMeanwhileIsLeftAlone(@TempDir Path folder) {
    var edit = propose(DUO, "read_file").diff();
    var repository =
        new TestRepository(folder).write("surety.toml", DUO).write("../edit.diff", edit.unified());

    repository.git("apply", "--unidiff-zero", "../edit.diff");

    assertThat(repository.read("surety.toml")).isEqualTo(edit.after());
    assertThatThrownBy(() -> edit.requireFitting(repository.root().resolve("surety.toml")))
        .hasMessageContaining("has changed since");
  }

  @Test
  void saysWhatAKeptShellCanStillDo() {
    var tools =
        "[agents.a]\nbackend = 'claude'\ntools = ['Bash', 'WebFetch', 'mcp__git', 'Edit', 'Grep', 'TodoWrite']\n";
    assertThat(propose(tools + "network = 'open'", "Bash", "WebSearch").text())
        .startsWith(
            """
            a called: Bash (1), WebSearch (1).
            Keep: Bash.
            Drop: WebFetch, mcp__git, Edit, Grep, TodoWrite.
            Dropping WebFetch is moot: Bash is a shell, which can still reach the web.
            Dropping mcp__git is moot: Bash is a shell, which can still commit and push.
            Dropping Edit is moot: Bash is a shell, which can still write files.
            Dropping Grep is moot: Bash is a shell, which can still read files.

            --- a/surety.toml
            +++ b/surety.toml
            @@ -3,1 +3,1 @@ [agents.a]
            -tools = ['Bash', 'WebFetch',\
            """);
    assertThat(propose(tools, "Bash").moot()).doesNotContainKey("WebFetch");
  }

  @Test
  void aProgramWithNoListIsHeldToWhatItCalled() {
    var program = "[agents.a]\ncommand = ['mine']\n";
    var proposal = propose(program, "look");
    assertThat(proposal.unknown()).isEmpty();
    assertThat(proposal.text())
        .contains(
            "Drop: nothing.", "SURETY_TOOLS", "@@ -1,0 +2,1 @@ [agents.a]\n+tools = [\"look\"]");
    assertThat(propose(program + "tools = ['look']", "look").text())
        .endsWith("there is nothing to change.");
  }

  @Test
  void onlyACatalogFlowIgnoresItsPrivileges() {
    assertThat(
            Stream.of("", "flow = 'developer/v1'", "flow = 'Fixer'")
                .map(flow -> propose(DUO + flow, "grep").caveats().size()))
        .containsExactly(1, 1, 2);
    assertThat(propose(DUO, "get_issue", "create_issue").tools())
        .containsExactly("read_write_gitlab");
  }

  @Test
  void callsOnTicketsCountTooButOnlyThoseOfThisEditionOfTheAgent() {
    var agent = agent(DUO);
    var runs =
        List.of(
            run("a", agent.fingerprint(), null, Map.of("grep", 2L, "mkdir", 0L)),
            run("a", agent.fingerprint(), null, null),
            run("a", agent.fingerprint(), "trial", Map.of("grep", 4L)),
            run("a", "other", null, Map.of("grep", 8L)),
            run("b", agent.fingerprint(), null, Map.of("grep", 16L)));
    assertThat(Tailor.propose(agent, grant(agent, "grep"), runs, DUO).used())
        .isEqualTo(Map.of("grep", 3L));
    assertThatThrownBy(() -> Tailor.propose(agent, Verdicts.usual(), runs, DUO))
        .hasMessageContaining("has been edited");
    assertThatThrownBy(() -> Tailor.propose(Verdicts.BOT, Verdicts.usual(), runs, DUO))
        .hasMessageContaining("reported its tool calls");
    assertThatThrownBy(() -> ToolsSetting.written("", "claude:opus", List.of()))
        .hasMessageContaining("no table of its own");
  }

  @Test
  void theFileIsEditedOnlyByAnApprovalThatCountsAndKeepsItsByteOrderMark(@TempDir Path folder) {
    var files =
        new TestRepository(folder)
            .write("surety.toml", "\uFEFF" + DUO)
            .write(".surety/allowed_signers", "# Nobody.\n");
    var proposal = propose(DUO, "grep");
    var file = files.root().resolve("surety.toml");
    try (var repository =
            Repository.open(new Host(files.environment(), Clock.systemUTC()), files.root());
        var store = Store.open(repository.stateDirectory())) {
      Function<Tree, LedgerRecord> apply =
          base ->
              proposal.apply(
                  file,
                  new Ledger(repository, store),
                  Signers.of(base, Config.DEFAULTS),
                  Person.unsigned("ana"));
      assertThat(apply.apply(repository.tree(files.commit("Start"))).kind()).isEqualTo("tailoring");
      assertThat(files.read("surety.toml")).isEqualTo("\uFEFF" + DUO);
      assertThat(apply.apply(repository.emptyTree()).subject()).isEqualTo("a");
      assertThat(files.read("surety.toml")).isEqualTo("\uFEFF" + proposal.diff().after());
      assertThatThrownBy(() -> apply.apply(repository.emptyTree()))
          .hasMessageContaining("has changed since");
    }
    assertThat(new SettingsEdit("", "a = 1\n").unified()).startsWith("--- /dev/null\n");
    assertThat(new SettingsEdit("a", "a").unified()).isEmpty();
  }

  private static Run run(
      String agent, String fingerprint, @Nullable String trial, @Nullable Map<String, Long> calls) {
    return new Run(
        "",
        agent,
        "",
        "",
        fingerprint,
        Role.BUILDER,
        trial,
        null,
        Instant.EPOCH,
        Outcome.FINISHED,
        "",
        null,
        false,
        true,
        "",
        false,
        new Telemetry(
            null, null, null, null, null, false, 0, null, null, calls, null, null, null, null));
  }

  private static Agent agent(String settings) {
    return Agents.resolve(Config.parse(settings, "settings"), "a");
  }

  private static Proposal propose(String settings, String... used) {
    return Tailor.propose(agent(settings), grant(agent(settings), used), List.of(), settings);
  }

  private static Grant grant(Agent agent, String... used) {
    var policy = Policy.of(Config.DEFAULTS, false);
    return new Grant(
        "a",
        agent.fingerprint(),
        agent,
        "trial",
        new Grant.Tasks("", Instant.EPOCH, 0, List.of(), 1),
        policy,
        Form.CI,
        policy.judge(Tally.NONE, false),
        List.of(),
        null,
        List.of(),
        0,
        Stream.of(used).collect(Collectors.toMap(tool -> tool, _ -> 1L)),
        List.of());
  }
}
