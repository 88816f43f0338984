package dev.surety.gate.guard;

import dev.surety.forge.ForgeKind;
import dev.surety.gate.guard.shell.Shell;
import dev.surety.gate.guard.shell.Word;
import dev.surety.gate.guard.shell.Workplace;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// The tools of forges' MCP servers that merge or move a branch. Servers name them as they like, so
/// they are known by the words in their names.
final class McpTools {
  private static final String REQUEST = "(pull_?request|merge_?request|pull|pr|mr)";
  private static final Pattern MERGES =
      Pattern.compile(
          "(^|_)((merge|accept|enqueue|land)_?"
              + REQUEST
              + "|"
              + REQUEST
              + "_(merge|accept)|(enable|set)_(\\w+_)?auto_?merge)$");
  private static final Pattern WRITES =
      Pattern.compile(
          "(^|_)(push_files|(create_or_update|create|update|delete)_file|create_commit)$");

  private McpTools() {}

  static List<Act> read(String tool, Map<String, String> input, Path directory, Path home) {
    var name =
        tool.replaceAll("([a-z])([A-Z])", "$1_$2").replace('-', '_').toLowerCase(Locale.ROOT);
    var owner = first(input, "owner").map(word -> word.text() + "/");
    var repository =
        first(input, "repo", "repository", "project_id", "project", "id")
            .map(word -> word.with(owner.orElse("") + Fields.decoded(word.text())));
    boolean isMergeMethod =
        name.matches(".*" + REQUEST + "_write") && "merge".equals(input.get("method"));
    if (MERGES.matcher(name).find() || isMergeMethod) {
      var forge =
          name.contains("gitea") || name.contains("forgejo")
              ? ForgeKind.GITEA
              : name.matches(".*(gitlab|merge_request|_mr).*")
                  ? ForgeKind.GITLAB
                  : ForgeKind.GITHUB;
      var request =
          first(
              input,
              "pullNumber",
              "pull_number",
              "merge_request_iid",
              "mr_iid",
              "iid",
              "index",
              "number",
              "pr_number");
      var pin = first(input, "sha", "expectedHeadOid", "expectedHeadSha", "head_commit_id");
      var shell = new Shell(new Workplace(directory, home), (_, _) -> "");
      return List.of(Merges.of(shell, forge, repository, request.stream().toList(), pin, "sha="));
    }
    if (WRITES.matcher(name).find() && repository.isPresent()) {
      return first(input, "new_branch_name", "branch", "branch_name")
          .<Act>map(branch -> new Act.Write(branch.text()))
          .stream()
          .toList();
    }
    return name.matches(".*merge_request_(note|thread|discussion)")
        ? Merges.quickAction(input.getOrDefault("body", "")).stream().toList()
        : List.of();
  }

  private static Optional<Word> first(Map<String, String> input, String... names) {
    return Stream.of(names)
        .filter(input::containsKey)
        .findFirst()
        .map(input::get)
        .map(Word::literal);
  }
}
