package dev.surety.gate.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/// What agents and git send to their hooks.
class PayloadTest {
  private static Payload parse(String json) {
    return Payload.parse(json.replace('\'', '"'));
  }

  private static String acts(String tool, String input) {
    return parse("{'tool_name': '%s', 'tool_input': {%s}}".formatted(tool, input))
        .acts(Table.HERE, Table.HOME)
        .stream()
        .map(Table::shown)
        .collect(Collectors.joining("; "));
  }

  @Test
  void eachAgentsNamesMeanTheSameEvents() {
    assertThat(
            Stream.of(
                    "PreToolUse",
                    "BeforeTool",
                    "",
                    "SessionStart",
                    "Stop",
                    "AfterAgent",
                    "PostToolUse")
                .map(name -> parse("{'hook_event_name': '" + name + "'}").event().name()))
        .containsExactly(
            "BEFORE_TOOL", "BEFORE_TOOL", "BEFORE_TOOL", "START", "STOP", "STOP", "OTHER");
    assertThat(parse("{'prompt_response': 'Done.'}").closingMessage()).isEqualTo("Done.");
    assertThat(parse("{'cwd': '/a', 'tool_input': {'workdir': 'b'}}").directory(Table.HERE))
        .hasToString("/a/b");
  }

  @Test
  void nestedValuesAndNullsAreLeftOut() {
    var payload =
        parse(
            "{'other': {'agent_id': 'x'}, 'agent_id': null, 'list': [{'a': 1}], 'session_id': 's'}");
    assertThat(Caller.of("claude", payload)).isEqualTo(new Caller("claude", "s", false));
    assertThat(payload.input()).isEmpty();
    assertThat(Caller.of("claude", parse("{'agent_id': 'x'}")).isSubAgent()).isTrue();
    assertThatThrownBy(() -> parse("[]")).hasMessageContaining("not a JSON object");
    assertThatThrownBy(() -> parse("{'a': [")).hasMessageContaining("not valid JSON");
  }

  @Test
  void aCommandIsReadFromAnyToolButAPatch() {
    assertThat(acts("Bash", "'cmd': ['bash', '-lc', 'git push o a']")).isEqualTo("push o a");
    assertThat(acts("mcp__terminal__run", "'command': 'git push o a'")).isEqualTo("push o a");
    assertThat(acts("apply_patch", "'command': 'git push o a'")).isEmpty();
    assertThat(acts("merge_pull_request", "'content': 'git push o a'")).isEmpty();
  }

  @Test
  void forgesToolsAreKnownByTheWordsInTheirNames() {
    var input = "'owner': 'a', 'repo': 'b', 'pullNumber': 7, 'sha': 'abc', 'branch': 'main'";
    Map.of(
            "mcp__hub__mergePullRequest", "merge GITHUB a/b 7 at abc",
            "mcp__x__enable_pr_auto_merge", "merge GITHUB a/b 7 at abc",
            "mcp_lab_accept_merge_request", "merge GITLAB a/b 7 at abc",
            "mcp__gitea__merge-pull-request", "merge GITEA a/b 7 at abc",
            "mcp__forgejo__merge_pr", "merge GITEA a/b 7 at abc",
            "mcp__github__push_files", "writes to main",
            "mcp__gitlab__create_merge_request", "",
            "mcp__gitlab__merge_request_diffs", "",
            "mcp__github__pull_request_write", "",
            "mcp__pdf__merge_files", "")
        .forEach((tool, expected) -> assertThat(acts(tool, input)).as(tool).isEqualTo(expected));
    assertThat(acts("mcp__github__pull_request_write", input + ", 'method': 'merge'"))
        .startsWith("merge GITHUB");
    assertThat(acts("mcp__disk__create_file", "'branch': 'main'")).isEmpty();
    assertThat(acts("mcp__lab__create_merge_request_note", "'body': '/merge'"))
        .contains("quick action");
  }

  @Test
  void ofAPushOnlyTheUpdatesOfExistingBranchesCount() {
    assertThat(
            PrePush.acts(
                """
                HEAD@{1 day ago} 11 refs/heads/main 22
                (delete) 00 refs/heads/old 22
                refs/heads/new 11 refs/heads/new 00
                refs/tags/v1 11 refs/tags/v1 22

                """))
        .containsExactly(new Act.Write("main"), new Act.Write("old"));
  }
}
