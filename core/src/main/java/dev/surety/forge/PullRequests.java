package dev.surety.forge;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/// The REST calls that GitHub and Gitea have in common.
abstract sealed class PullRequests implements Forge permits GitHub, Gitea {
  final Project project;
  final Api api;

  PullRequests(Project project, Api api) {
    this.project = project;
    this.api = api;
  }

  @Override
  public Project project() {
    return project;
  }

  /// The path of something in the repository.
  String path(String rest) {
    return "/repos/" + project.path() + "/" + rest;
  }

  /// Both forges want the slashes in a branch's name left as they are.
  static String encodeBranch(String branch) {
    return Api.encode(branch).replace("%2F", "/");
  }

  @Override
  public Request request(int number) {
    return request(number, api.get(path("pulls/" + number)));
  }

  /// Both forges list the newest first.
  @Override
  public List<Request> openedSince(Instant time) {
    return api.listSince(path("pulls?state=all"), time).stream()
        .map(pull -> request(pull.path("number").asInt(0), pull))
        .toList();
  }

  @Override
  public String comparedWith(int number) {
    var field = project.kind() == ForgeKind.GITEA ? "/merge_base" : "/base/sha";
    return api.get(path("pulls/" + number)).at(field).asString("");
  }

  private Request request(int number, JsonNode pull) {
    // A row of GitHub's list has only the time.
    boolean merged = pull.path("merged").asBoolean(false) || pull.path("merged_at").isString();
    var closed = merged ? Request.State.MERGED : Request.State.CLOSED;
    return new Request(
        number,
        pull.path("html_url").asString(""),
        pull.path("state").asString("").equals("open") ? Request.State.OPEN : closed,
        pull.path("draft").asBoolean(false),
        pull.at("/user/login").asString(""),
        pull.path("title").asString(""),
        pull.path("body").asString(""),
        pull.at("/head/sha").asString(""),
        pull.at("/base/ref").asString(""),
        // GitHub's is the base as it was at the last push.
        project.kind() == ForgeKind.GITEA
            ? Optional.of(pull.at("/base/sha").asString(""))
            : Optional.empty(),
        merged ? pull.path("merge_commit_sha").asString("") : "");
  }

  @Override
  public List<Integer> openRequestsFrom(String branch) {
    return api.list(path("pulls?state=open")).stream()
        .filter(pull ->
            List.of(pull.at("/head/ref").asString(""), pull.at("/head/label").asString(""))
                .contains(branch))
        .map(pull -> pull.path("number").asInt(0))
        .toList();
  }

  @Override
  public int openRequest(String branch, String base, String title, String description) {
    var pull =
        api.send(
            "POST",
            path("pulls"),
            Map.of("head", branch, "base", base, "title", title, "body", description));
    return pull.path("number")
        .asIntOpt()
        .orElseThrow(() -> ForgeError.unexpected("the new request has no number"));
  }

  @Override
  public void post(String commit, String context, Status status, String description) {
    // GitHub refuses more than 140 characters, and any beyond the basic plane.
    var plain = description.replaceAll("[^\\x{20}-\\x{FFFF}]", " ");
    var fitted = plain.length() > 140 ? plain.substring(0, 139) + "…" : plain;
    api.send(
        "POST",
        path("statuses/" + commit),
        Map.of(
            "state",
            status.name().toLowerCase(Locale.ROOT),
            "context",
            context,
            "description",
            fitted));
  }

  @Override
  public void keepComment(int number, String key, String markdown) {
    new KeptComment(api, path("issues/" + number + "/comments"), path("issues/comments/"), "PATCH")
        .write(key, markdown);
  }
}
