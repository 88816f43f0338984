package dev.surety.rules.ci;

import dev.surety.rules.structure.Node;
import java.util.List;

/// The `on` section of a GitHub workflow.
final class GitHubTriggers {
  private static final List<String> USUAL_BRANCHES = List.of("main", "master", "develop", "trunk");

  private GitHubTriggers() {}

  static Route apply(Node on, Spot file, Route route) {
    var request = event(on, "pull_request").or(event(on, "pull_request_target"));
    var push = event(on, "push");
    var types = request.get("types").texts();
    boolean everyRequest =
        request.exists()
            && (types.isEmpty() || types.contains("synchronize"))
            && admitsDefaultBranch(request, file);
    boolean queued = event(on, "merge_group").exists();
    boolean branches =
        push.exists() && (push.get("branches").exists() || !push.get("tags").exists());
    boolean anyBranch =
        branches && (admits(push, "some/topic", file) || admits(push, "topic", file));
    var missed =
        Occasion.where(occasion ->
            !switch (occasion) {
              case PULL_REQUEST -> everyRequest || queued;
              case BRANCH_PUSH -> anyBranch;
              case MAIN_PUSH -> branches || request.exists();
            });
    var narrowed =
        request.get("types").or(request.get("branches")).or(request.get("branches-ignore"));
    var result =
        route.past(
            new Obstacle(
                Obstacle.Kind.NOT_TRIGGERED,
                missed,
                "the workflow's triggers leave them out",
                file.at(narrowed.or(on))));
    var deciding = everyRequest ? request : queued ? Node.MISSING : push;
    var paths = deciding.get("paths").or(deciding.get("paths-ignore"));
    return paths.exists()
        ? result.filtered(
            new PathFilter(paths.texts(), paths.name().endsWith("ignore"), file.at(paths)))
        : result;
  }

  /// What the `github` context holds on an occasion.
  static List<String> context(String name, Occasion occasion) {
    var branches =
        switch (occasion) {
          case PULL_REQUEST -> List.of("1/merge");
          case BRANCH_PUSH -> List.of("topic");
          case MAIN_PUSH -> USUAL_BRANCHES;
        };
    boolean isRequest = occasion == Occasion.PULL_REQUEST;
    return switch (name) {
      case "github.event_name" -> List.of(isRequest ? "pull_request" : "push");
      case "github.ref" ->
          branches.stream()
              .map(branch -> (isRequest ? "refs/pull/" : "refs/heads/") + branch)
              .toList();
      case "github.ref_name" -> branches;
      case "github.ref_type" -> List.of("branch");
      default -> List.of();
    };
  }

  private static Node event(Node on, String name) {
    return on.isTable() ? on.get(name) : on.texts().contains(name) ? on : Node.MISSING;
  }

  /// A branch with an unusual name may be the default one, so ignoring one usual name counts.
  private static boolean admitsDefaultBranch(Node event, Spot file) {
    return event.get("branches").exists()
        ? USUAL_BRANCHES.stream().anyMatch(branch -> admits(event, branch, file))
        : admits(event, "main", file) && admits(event, "master", file);
  }

  private static boolean admits(Node event, String branch, Spot file) {
    var filter = event.get("branches").or(event.get("branches-ignore"));
    return !filter.exists()
        || new PathFilter(filter.texts(), filter.name().endsWith("ignore"), file)
            .admits()
            .test(branch);
  }
}
