package dev.surety.duo;

import dev.surety.base.Secrets;
import dev.surety.base.UserError;
import dev.surety.config.Config;
import dev.surety.config.DuoSettings;
import dev.surety.forge.Api;
import dev.surety.forge.Forge;
import dev.surety.forge.ForgeError;
import dev.surety.forge.ForgeKind;
import dev.surety.forge.Project;
import dev.surety.git.Repository;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/// The private GitLab project in which flows are tried. It is the only project that is written to.
public final class Shadow {
  /// Marks the issues that wait for a person, which outlive the tasks.
  static final String APPROVAL_LABEL = "surety-approval";

  /// How much a sweep deleted.
  public record Swept(String shadow, int branches, int mergeRequests, int issues, int pipelines) {}

  private final Project project;
  private final Api api;
  private final long id;
  private final String defaultBranch;

  private Shadow(Project project, Api api, JsonNode found) {
    this.project = project;
    this.api = api;
    id = found.path("id").asLong(0);
    defaultBranch =
        Optional.ofNullable(found.path("default_branch").stringValue(null)).orElse("main");
  }

  /// Finds the shadow, or creates it.
  static Shadow open(Repository repository, Config config) {
    return find(repository, config)
        .orElseGet(() -> {
          var project = locate(repository, config);
          var api = Api.of(repository.host(), project);
          int slash = project.path().lastIndexOf('/');
          var group = api.get("/namespaces/" + Api.encode(project.path().substring(0, slash)));
          var wanted =
              Map.of(
                  "path",
                  project.path().substring(slash + 1),
                  "namespace_id",
                  group.path("id").asLong(0),
                  "visibility",
                  "private",
                  "auto_devops_enabled",
                  false);
          return checked(project, api, api.send("POST", "/projects", wanted));
        });
  }

  static Optional<Shadow> find(Repository repository, Config config) {
    var project = locate(repository, config);
    var api = Api.of(repository.host(), project);
    return unlessMissing(() -> api.get("/projects/" + Api.encode(project.path())))
        .map(found -> checked(project, api, found));
  }

  /// The server never comes from `surety.toml`, where a change could send the token elsewhere.
  private static Project locate(Repository repository, Config config) {
    var path =
        config
            .get(DuoSettings.SHADOW)
            .orElseThrow(() ->
                new UserError(
                    "Duo flows are tried in a shadow project, and none is named",
                    "Add shadow = \"GROUP/NAME\" under [duo] in surety.toml. It is created if it is missing."));
    var remotes =
        repository.git().ask("config", "--get-regexp", "^remote\\..*\\.(push)?url$").orElse("");
    if (Pattern.compile("(?im)[/:]" + Pattern.quote(path) + "(\\.git)?/?$")
        .matcher(remotes)
        .find()) {
      throw notAShadow(path, "is a remote of this repository");
    }
    var beside =
        repository.host().variable("GITLAB_HOST").isPresent()
            ? Forge.open(repository, Optional.of("any/project"), Optional.of(ForgeKind.GITLAB))
            : Forge.open(repository, Optional.empty(), Optional.empty());
    if (beside.project().kind() != ForgeKind.GITLAB) {
      throw new UserError(
          "This repository is not on GitLab", "Name the shadow's server in GITLAB_HOST.");
    }
    return new Project(ForgeKind.GITLAB, beside.project().server(), path);
  }

  /// Sweeping deletes, so only a blank project, or one that Surety has furnished, is accepted.
  private static Shadow checked(Project project, Api api, JsonNode found) {
    var shadow = new Shadow(project, api, found);
    if (!found.path("visibility").asString("").equals("private")) {
      throw notAShadow(project.path(), "is not private");
    }
    boolean blank = found.path("empty_repo").asBoolean(false);
    if (blank ? !shadow.get("/issues").isEmpty() : shadow.file(Toolchain.PIPELINE).isEmpty()) {
      throw notAShadow(project.path(), "holds work that is not Surety's");
    }
    return shadow;
  }

  private static UserError notAShadow(String path, String why) {
    return new UserError(
        path + " " + why + ", so it cannot be the shadow",
        "Set duo.shadow to a private, empty project, or to a name that is free.");
  }

  Project project() {
    return project;
  }

  Api api() {
    return api;
  }

  long id() {
    return id;
  }

  String defaultBranch() {
    return defaultBranch;
  }

  /// Paths start below the project.
  JsonNode get(String path) {
    return api.get(root() + path);
  }

  String getText(String path) {
    return api.getText(root() + path);
  }

  List<JsonNode> list(String path) {
    return api.list(root() + path);
  }

  JsonNode post(String path, Object body) {
    return api.send("POST", root() + path, body);
  }

  /// Files an issue. The text is indented into a code block, where GitLab obeys no quick action and
  /// notifies nobody.
  JsonNode fileIssue(String title, String introduction, String text, String label) {
    var description = introduction + "\n\n" + Secrets.redact(text).indent(4);
    return post("/issues", Map.of("title", title, "description", description, "labels", label));
  }

  /// Puts these files on the default branch. Pipelines take their definition from there too, so a
  /// task's own `.gitlab-ci.yml`, which may deploy, never runs.
  void furnish(Map<String, String> files) {
    var actions = new ArrayList<Map<String, String>>();
    files.forEach((path, text) -> {
      var present = file(path);
      if (!present.equals(Optional.of(text))) {
        actions.add(
            Map.of(
                "action",
                present.isEmpty() ? "create" : "update",
                "file_path",
                path,
                "content",
                text));
      }
    });
    api.send(
        "PUT",
        root(),
        Map.of("ci_config_path", Toolchain.PIPELINE + "@" + project.path() + ":" + defaultBranch));
    if (!actions.isEmpty()) {
      post(
          "/repository/commits",
          Map.of(
              "branch", defaultBranch, "commit_message", "Set the toolchain", "actions", actions));
    }
  }

  boolean isFurnished() {
    return file(Toolchain.PIPELINE).isPresent();
  }

  /// Deletes every task, with all that flows made of it. A later task's files hold an earlier one's
  /// answer, so the shadow has one task at a time.
  Swept sweep() {
    int pipelines = delete("/pipelines", "id", _ -> true);
    int requests = delete("/merge_requests", "iid", _ -> true);
    int issues =
        delete(
            "/issues",
            "iid",
            issue ->
                issue
                    .path("labels")
                    .valueStream()
                    .noneMatch(label -> label.asString("").equals(APPROVAL_LABEL)));
    int branches =
        delete(
            "/repository/branches",
            "name",
            branch -> !branch.path("name").asString("").equals(defaultBranch));
    return new Swept(project.url(), branches, requests, issues, pipelines);
  }

  /// Asks GitLab to delete the whole project.
  void delete() {
    api.send("DELETE", root(), Map.of());
  }

  private int delete(String path, String key, Predicate<JsonNode> wanted) {
    var doomed = list(path).stream().filter(wanted).toList();
    for (var item : doomed) {
      var _ =
          unlessMissing(() ->
              api.send(
                  "DELETE",
                  root() + path + "/" + Api.encode(item.path(key).asString("")),
                  Map.of()));
    }
    return doomed.size();
  }

  private Optional<String> file(String path) {
    return unlessMissing(() ->
        getText("/repository/files/" + Api.encode(path) + "/raw?ref=" + Api.encode(defaultBranch)));
  }

  private String root() {
    return "/projects/" + id;
  }

  private static <T> Optional<T> unlessMissing(Supplier<T> call) {
    try {
      return Optional.of(call.get());
    } catch (ForgeError e) {
      if (e.status() != 404) {
        throw e;
      }
      return Optional.empty();
    }
  }
}
