package dev.surety.testkit.forge;

import static dev.surety.testkit.forge.StandIn.object;

import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/// A pull request as GitHub shows it: as a GraphQL node, and through REST.
record GitHubViews(GitHubStandIn hub) {
  ObjectNode node(HostedRequest request) {
    var head = request.head();
    var contexts = hub.on(head).contexts();
    var commit =
        object(
            "oid",
            head,
            "checkSuites",
            hub.on(head).suites(),
            "statusCheckRollup",
            contexts.isEmpty() ? null : object("contexts", contexts));
    return object(
            "id",
            "PR_" + request.number(),
            "number",
            request.number(),
            "url",
            hub.url() + "/pull/" + request.number(),
            "state",
            request.isMerged() ? "MERGED" : "OPEN",
            "isDraft",
            false,
            "title",
            request.branch(),
            "body",
            request.description(),
            "author",
            object("__typename", "User", "login", request.author().replace("[bot]", "")),
            "headRefName",
            request.branch(),
            "headRefOid",
            head,
            "headRepositoryOwner",
            object("__typename", "Organization", "id", "O_1", "login", "acme"),
            "isCrossRepository",
            false,
            "baseRefName",
            request.base(),
            "baseRef",
            object("target", object("__typename", "Commit", "oid", hub.tip(request.base()))),
            "mergeable",
            "MERGEABLE",
            "mergeStateStatus",
            "CLEAN",
            "isMergeQueueEnabled",
            false,
            "isInMergeQueue",
            false,
            "latestOpinionatedReviews",
            List.of(),
            "commits",
            List.of(object("commit", commit)))
        .setAll(request.overrides());
  }

  ObjectNode rest(HostedRequest request) {
    return object(
        "number",
        request.number(),
        "node_id",
        "PR_" + request.number(),
        "html_url",
        hub.url() + "/pull/" + request.number(),
        "state",
        request.isMerged() ? "closed" : "open",
        "merged",
        request.isMerged(),
        "merge_commit_sha",
        request.mergeCommit(),
        "draft",
        false,
        "title",
        request.branch(),
        "body",
        request.description(),
        "user",
        object("login", request.author()),
        "created_at",
        request.opened().toString(),
        "head",
        object("ref", request.branch(), "sha", request.head()),
        "base",
        object("ref", request.base()));
  }
}
