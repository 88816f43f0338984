package dev.surety.forge;

import dev.surety.base.Host;
import dev.surety.base.Parallel;
import dev.surety.base.Resources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/// Reads one pull request's [Snapshot] in two round trips: its checks beside the base's rules, then
/// its head again.
final class GitHubReading {
  private static final String QUERY = Resources.text(GitHubReading.class, "github.graphql");
  private static final String AGAIN =
      QUERY.substring(0, QUERY.indexOf("fragment Run"))
          + "query SuretyHead($owner: String!, $repo: String!, $pr: Int!) { repository(owner: $owner, name: $repo) { pullRequest(number: $pr) { ...Facts } } }";

  /// What classic protection and rulesets require of a branch, on its way.
  private record Rules(Future<List<Requirement>> protection, Future<List<Requirement>> rulesets) {}

  private final PullRequests pulls;
  private final Host host;
  private final int number;
  private final Map<String, Object> variables = new HashMap<>();
  private final Reading reading = new Reading();

  GitHubReading(PullRequests pulls, Host host, int number) {
    this.pulls = pulls;
    this.host = host;
    this.number = number;
    var path = pulls.project().path();
    variables.putAll(
        Map.of(
            "owner",
            path.substring(0, path.indexOf('/')),
            "repo",
            path.substring(path.indexOf('/') + 1),
            "pr",
            number));
  }

  Snapshot read(String likelyBase) {
    var guessed = rules(likelyBase);
    var repository = page(variables);
    var pull = repository.path("pullRequest");
    var request = request(pull);
    var rules = request.baseBranch().equals(likelyBase) ? guessed : rules(request.baseBranch());
    var contexts = new Connection("checks", "/statusCheckRollup/contexts");
    var suites = new Connection("suites", "/checkSuites");
    readPages(request, pull, List.of(contexts, suites));

    var required = new ArrayList<Requirement>();
    required.addAll(
        reading.take(
            "required-unknown", "The protection of " + request.baseBranch(), rules.protection()));
    required.addAll(
        reading.take(
            "required-unknown", "The rulesets of " + request.baseBranch(), rules.rulesets()));
    pull.at("/baseRef/refUpdateRule/requiredStatusCheckContexts")
        .forEach(name -> required.add(Requirement.named(name.asString(""))));
    contexts.nodes.stream()
        .filter(node -> node.path("isRequired").asBoolean(false))
        .forEach(node -> required.add(Requirement.named(GitHubChecks.name(node))));
    var checks =
        new ArrayList<>(new GitHubChecks(contexts.nodes, suites.nodes, host).current(required));
    var testMerge = pull.at("/potentialMergeCommit/statusCheckRollup/state");
    if (testMerge.isString()) {
      checks.add(Check.of("test merge commit", testMerge.asString()));
    }
    if (pull.path("mergeable").asString("").equals("CONFLICTING")) {
      reading.add(Obstacle.conflict(request));
    }
    if (pull.at("/stack/size").asInt(0) > 1) {
      reading.add(
          new Obstacle(
              "stacked",
              false,
              "The request is part of a stack, so merging it can merge others unchecked",
              "Take it out of the stack, and merge one request at a time."));
    }
    reading.confirm(
        request, () -> request(pulls.api.graphQl(AGAIN, variables).at("/repository/pullRequest")));
    return new Snapshot(
        request,
        checks,
        required,
        reading.obstacles(),
        approvers(pull, request),
        method(repository));
  }

  private JsonNode page(Map<String, Object> values) {
    // Enterprise Server has no stacks, and refuses a query that names them.
    var query = pulls.project().isHostedByGitHub() ? QUERY : QUERY.replace("stack { size }", "");
    return pulls.api.graphQl(query, values).path("repository");
  }

  private void readPages(Request request, JsonNode first, List<Connection> connections) {
    var pull = first;
    var pages = pulls.api.pages("The list of checks");
    while (true) {
      var commit = pull.at("/commits/nodes/0/commit");
      var moved =
          Obstacle.moved(request, commit.path("oid").asString("nothing"), request.baseBranch());
      if (moved.isPresent()) {
        reading.add(moved.get());
        return;
      }
      var cursors = new HashMap<>(variables);
      connections.forEach(connection -> connection.take(commit, cursors));
      if (connections.stream().noneMatch(connection -> connection.more) || !pages.allowAnother()) {
        break;
      }
      pull = page(cursors).path("pullRequest");
    }
    connections.stream()
        .filter(connection -> connection.more || connection.nodes.size() < connection.total)
        .forEach(connection ->
            reading.add(
                Obstacle.cutShort(connection.name, connection.nodes.size(), connection.total)));
  }

  /// One paged list of the query.
  private static final class Connection {
    final String name;
    final String pointer;
    final List<JsonNode> nodes = new ArrayList<>();
    boolean more = true;
    int total;

    Connection(String name, String pointer) {
      this.name = name;
      this.pointer = pointer;
    }

    void take(JsonNode commit, Map<String, Object> cursors) {
      if (more) {
        var page = commit.at(pointer);
        page.path("nodes").valueStream().filter(JsonNode::isObject).forEach(nodes::add);
        total = Math.max(total, page.path("totalCount").asInt(0));
        more = page.at("/pageInfo/hasNextPage").asBoolean(false);
        if (more) {
          cursors.put(name, page.at("/pageInfo/endCursor").asString(""));
        }
      }
    }
  }

  private Rules rules(String branch) {
    var name = PullRequests.encodeBranch(branch);
    return new Rules(
        Parallel.start(() -> unlessOnFreePlan(() -> protection(name))),
        Parallel.start(() -> unlessOnFreePlan(() -> rulesets(name))));
  }

  /// A private repository on the free plan can have no rules, so none are required.
  private static List<Requirement> unlessOnFreePlan(Supplier<List<Requirement>> rules) {
    try {
      return rules.get();
    } catch (ForgeError e) {
      if (e.status() == 403 && String.valueOf(e.getMessage()).contains("403: Upgrade to GitHub")) {
        return List.of();
      }
      throw e;
    }
  }

  private List<Requirement> protection(String branch) {
    var answer = pulls.api.get(pulls.path("branches/" + branch));
    if (!answer.has("protection") && answer.path("protected").asBoolean(true)) {
      throw ForgeError.unexpected("the branch's protection is missing");
    }
    var checks = answer.at("/protection/required_status_checks");
    var required = new ArrayList<Requirement>();
    if (!checks.path("enforcement_level").asString("").equals("off")) {
      checks.path("contexts").forEach(name -> required.add(Requirement.named(name.asString(""))));
      checks.path("checks").forEach(check -> required.add(pinned(check, "app_id")));
    }
    return required;
  }

  private List<Requirement> rulesets(String branch) {
    var required = new ArrayList<Requirement>();
    for (var rule : pulls.api.list(pulls.path("rules/branches/" + branch))) {
      rule.at("/parameters/required_status_checks")
          .forEach(check -> required.add(pinned(check, "integration_id")));
      rule.at("/parameters/workflows")
          .forEach(workflow -> required.add(Requirement.named(workflow.path("path").asString(""))));
    }
    return required;
  }

  private static Requirement pinned(JsonNode check, String field) {
    long app = check.path(field).asLong(0);
    return new Requirement(
        check.path("context").asString(""), app > 0 ? Long.toString(app) : "", false);
  }

  private Request request(JsonNode pull) {
    var state =
        switch (pull.path("state").asString("")) {
          case "OPEN" -> Request.State.OPEN;
          case "MERGED" -> Request.State.MERGED;
          default -> Request.State.CLOSED;
        };
    return new Request(
        number,
        pull.path("url").asString(""),
        state,
        pull.path("isDraft").asBoolean(false),
        pull.at("/author/login").asString(""),
        pull.path("title").asString(""),
        pull.path("body").asString(""),
        pull.path("headRefOid").asString(""),
        pull.path("baseRefName").asString(""),
        Optional.of(pull.at("/baseRef/target/oid").asString("")),
        "");
  }

  private static List<String> approvers(JsonNode pull, Request request) {
    return pull.at("/latestOpinionatedReviews/nodes")
        .valueStream()
        .filter(review -> review.path("state").asString("").equals("APPROVED"))
        .filter(review -> review.at("/commit/oid").asString("").equals(request.head()))
        .filter(review -> review.at("/author/__typename").asString("").equals("User"))
        .map(review -> review.at("/author/login").asString(""))
        .toList();
  }

  private static MergeMethod method(JsonNode repository) {
    if (repository.at("/pullRequest/isMergeQueueEnabled").asBoolean(false)) {
      return MergeMethod.QUEUE;
    }
    return switch (repository.path("viewerDefaultMergeMethod").asString("")) {
      case "SQUASH" -> MergeMethod.SQUASH;
      case "REBASE" -> MergeMethod.REBASE;
      default -> MergeMethod.MERGE;
    };
  }
}
