package dev.surety.config;

import dev.surety.base.UserError;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// What GitLab lets a Duo flow do. A Duo agent's `tools` are a list of these.
public enum DuoPrivilege {
  READ_WRITE_FILES(1, Groups.READ_FILES + " create_file_with_contents edit_file mkdir run_tests"),
  READ_ONLY_GITLAB(2, Groups.READ_GITLAB),
  READ_WRITE_GITLAB(3, Groups.READ_GITLAB + " " + Groups.WRITE_GITLAB),
  RUN_COMMANDS(4, "run_command"),
  USE_GIT(5, "run_git_command"),
  RUN_MCP_TOOLS(6, ""),
  START_FLOWS(7, "start_flow"),
  READ_ONLY_FILES(8, Groups.READ_FILES);

  /// What GitLab grants when none are named.
  public static final List<DuoPrivilege> DEFAULT = List.of(values()).subList(0, 6);

  /// The tools that need no privilege.
  public static final Set<String> ALWAYS_PRESENT =
      words(
          "create_plan get_plan add_new_task remove_task update_task_description set_task_status"
              + " todo_write clarification_question render_ui handover_tool request_user_clarification_tool");

  public static final String TRACE_CAVEAT =
      "A flow chooses which of its steps it logs, so a tool that no trace shows may still have been used.";

  private static final class Groups {
    static final String READ_FILES =
        "read_file read_files list_dir find_files grep extract_lines_from_text";
    static final String READ_GITLAB =
        "get_issue get_work_item get_project get_merge_request list_merge_request_diffs"
            + " list_mr_discussions build_review_merge_request_context get_job_logs"
            + " get_pipeline_failing_jobs get_failing_bridge_jobs get_repository_file list_commits"
            + " get_commit_diff ci_linter gitlab_blob_search gitlab_documentation_search"
            + " gitlab_api_get gitlab_graphql";
    static final String WRITE_GITLAB =
        "create_commit create_branch create_merge_request update_merge_request"
            + " create_merge_request_note create_merge_request_diff_note submit_mr_review"
            + " reply_to_discussion create_issue update_issue create_issue_note dismiss_vulnerability";
  }

  private final int number;
  private final String tools;

  DuoPrivilege(int number, String tools) {
    this.number = number;
    this.tools = tools;
  }

  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  /// Its id in GitLab's API.
  public int number() {
    return number;
  }

  /// The tools that it is known to open. GitLab adds more with most releases.
  public Set<String> tools() {
    return words(tools);
  }

  public static Optional<DuoPrivilege> named(String id) {
    return Stream.of(values()).filter(privilege -> privilege.id().equals(id)).findFirst();
  }

  /// The privileges that an agent's `tools` name.
  public static List<DuoPrivilege> of(@Nullable List<String> names) {
    return names == null ? DEFAULT : names.stream().map(DuoPrivilege::require).distinct().toList();
  }

  /// Why dropping this privilege takes nothing away while `kept` remain, if that is so.
  public Optional<String> mootBecauseOf(Collection<DuoPrivilege> kept) {
    boolean shell = kept.contains(RUN_COMMANDS);
    var reasons =
        switch (this) {
          case USE_GIT ->
              List.of(
                  shell ? "run_commands is a shell, which can still push" : "",
                  kept.contains(READ_WRITE_GITLAB)
                      ? "read_write_gitlab can still commit through the API"
                      : "");
          case READ_WRITE_FILES ->
              List.of(shell ? "run_commands is a shell, which can still write files" : "");
          case READ_ONLY_FILES ->
              List.of(
                  shell ? "run_commands is a shell, which can still read files" : "",
                  kept.contains(READ_WRITE_FILES) ? "read_write_files includes it" : "");
          case READ_ONLY_GITLAB ->
              List.of(kept.contains(READ_WRITE_GITLAB) ? "read_write_gitlab includes it" : "");
          case RUN_MCP_TOOLS ->
              List.of("GitLab offers the tools of configured MCP servers even without it");
          case READ_WRITE_GITLAB, RUN_COMMANDS, START_FLOWS -> List.<String>of();
        };
    return reasons.stream()
        .filter(reason -> !reason.isEmpty())
        .reduce((one, other) -> one + ", and " + other);
  }

  private static DuoPrivilege require(String id) {
    return named(id)
        .orElseThrow(() ->
            new UserError(
                "GitLab Duo has no privilege named " + id,
                "A Duo agent's tools are some of: "
                    + Stream.of(values()).map(DuoPrivilege::id).collect(Collectors.joining(", "))
                    + "."));
  }

  private static Set<String> words(String text) {
    return text.isEmpty() ? Set.of() : Set.of(text.split(" ", -1));
  }
}
