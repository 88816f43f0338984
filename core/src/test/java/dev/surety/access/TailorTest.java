package dev.surety.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.agent.Agents;
import dev.surety.config.Config;
import dev.surety.testkit.TestRepository;
import dev.surety.trial.task.Form;
import dev.surety.trial.verdict.Policy;
import dev.surety.trial.verdict.Tally;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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

  private static Proposal propose(String settings, String... used) {
    var agent = Agents.resolve(Config.parse(settings, "settings"), "a");
    var policy = Policy.of(Config.DEFAULTS, false);
    var grant =
        new Grant(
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
    return Tailor.propose(agent, grant, settings);
  }
}
