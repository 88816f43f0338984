package dev.surety.forge;

import dev.surety.base.Host;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/// GitHub, and GitHub Enterprise.
final class GitHub extends PullRequests {
  private static final Pattern SUGGESTION =
      Pattern.compile(
          "^ {0,3}(`{3,}|~{3,})[ \\t]*suggestion[ \\t]*\\n(.*?)^ {0,3}\\1[`~]*[ \\t]*$",
          Pattern.MULTILINE | Pattern.DOTALL);
  private static final String ENQUEUE =
      "mutation SuretyEnqueue($id: ID!, $head: GitObjectID!) { enqueuePullRequest(input: {pullRequestId: $id, expectedHeadOid: $head}) { mergeQueueEntry { id } } }";

  private final Host host;
  private final String likelyBase;

  GitHub(Project project, Api api, Host host, String likelyBase) {
    super(project, api);
    this.host = host;
    this.likelyBase = likelyBase;
  }

  @Override
  public Snapshot snapshot(int number) {
    return new GitHubReading(this, host, number).read(likelyBase);
  }

  @Override
  public List<Suggestion> suggestions(Request request) {
    return suggestions(request, "");
  }

  @Override
  public List<Suggestion> suggestionsEverMade(Request request) {
    return suggestions(request, "original_");
  }

  /// `prefix` picks the fields that place a comment: where it is now, or where it was made.
  private List<Suggestion> suggestions(Request request, String prefix) {
    var found = new ArrayList<Suggestion>();
    for (var comment : api.list(path("pulls/" + request.number() + "/comments"))) {
      // A comment on lines that have changed since has no line.
      int to = comment.path(prefix + "line").asInt(0);
      var start = comment.path(prefix + "start_line");
      int from = start.isNumber() ? start.asInt() : to;
      var fence = SUGGESTION.matcher(comment.path("body").asString("").replace("\r\n", "\n"));
      while (to > 0 && !comment.path("side").asString("").equals("LEFT") && fence.find()) {
        found.add(
            new Suggestion(
                comment.at("/user/login").asString(""),
                comment.path("html_url").asString(""),
                comment.path(prefix + "commit_id").asString(""),
                comment.path("path").asString(""),
                from,
                to,
                fence.group(2),
                comment.path("body").asString("")));
      }
    }
    return found;
  }

  @Override
  public boolean merge(int number, String head, MergeMethod method) {
    if (method == MergeMethod.QUEUE) {
      api.graphQl(
          ENQUEUE,
          Map.of(
              "id", api.get(path("pulls/" + number)).path("node_id").asString(""), "head", head));
      return true;
    }
    api.send(
        "PUT",
        path("pulls/" + number + "/merge"),
        Map.of("sha", head, "merge_method", method.id()));
    return false;
  }

  @Override
  public String mergeCommand(int number, String head, MergeMethod method) {
    var repository = project.server().getAuthority() + "/" + project.path();
    var how = method == MergeMethod.QUEUE ? "" : " --" + method.id();
    return "gh pr merge " + number + " --repo " + repository + how + " --match-head-commit " + head;
  }
}
