package dev.surety.duo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.base.UserError;
import dev.surety.config.Config;
import dev.surety.config.DuoSettings;
import dev.surety.forge.Request;
import dev.surety.forge.Transport;
import dev.surety.git.Entry;
import dev.surety.git.Repository;
import dev.surety.git.Tree;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// Moves files to the shadow and commits back. No commit of the user's is sent, and no ref of
/// theirs is written.
final class Transfer {
  /// GitLab throttles requests above 20 MB, and Base64 adds a third.
  private static final int BATCH_BYTES = 12 << 20;

  private static final int FILE_BYTES = 100 << 20;
  private static final String HEADER_VARIABLE = "SURETY_SHADOW_HEADER";

  /// A branch of the shadow, with the files that it holds.
  record Placed(String branch, String commit, Tree tree) {}

  private final Shadow shadow;
  private final String mode;
  private boolean pushes;

  Transfer(Shadow shadow, Config config) {
    this.shadow = shadow;
    mode = config.get(DuoSettings.TRANSFER);
    pushes = !mode.equals("api");
  }

  /// Makes a branch that holds `tree`, on top of `parent` or else of no history.
  Placed place(String branch, Tree tree, Optional<Placed> parent, String message) {
    if (pushes) {
      try {
        return new Placed(branch, push(branch, tree, parent, message), tree);
      } catch (UserError e) {
        if (mode.equals("push")) {
          throw new UserError(
              "The shadow took no push: " + e.getMessage(),
              "Give the token write_repository, or set duo.transfer = \"api\".",
              e);
        }
        pushes = false;
      }
    }
    return new Placed(branch, commitThroughApi(branch, tree, parent, message), tree);
  }

  /// Brings these commits into `view`.
  void fetch(Repository view, Collection<String> commits) {
    var missing =
        commits.stream()
            .distinct()
            .filter(Request::isCommitId)
            .filter(id -> view.findCommit(id).isEmpty())
            .toList();
    if (!missing.isEmpty()) {
      signedIn(view).fetch(url(), missing);
    }
  }

  private String push(String branch, Tree tree, Optional<Placed> parent, String message) {
    var git = tree.repository().git();
    for (var role : List.of("AUTHOR", "COMMITTER")) {
      git =
          git.withVariable("GIT_" + role + "_NAME", "Surety")
              .withVariable("GIT_" + role + "_EMAIL", "surety@localhost");
    }
    var command = new ArrayList<>(List.of("commit-tree", "--no-gpg-sign", tree.id()));
    parent.ifPresent(placed -> command.addAll(List.of("-p", placed.commit())));
    var commit = git.run(command, message);
    signedIn(tree.repository()).push(url(), commit, branch);
    return commit;
  }

  /// The API starts every branch from another, and can make neither links nor submodules.
  private String commitThroughApi(
      String branch, Tree tree, Optional<Placed> parent, String message) {
    var view = tree.repository();
    var furniture = Optional.of(view.write("Replaced or deleted by the task."));
    var before =
        parent
            .map(Placed::tree)
            .orElseGet(() ->
                view.emptyTree()
                    .with(
                        Map.of(Toolchain.PIPELINE, furniture, Toolchain.AGENT_CONFIG, furniture)));
    var old = plainFiles(before);
    var wanted = plainFiles(tree);
    var actions = new ArrayList<Map<String, Object>>();
    old.keySet().stream()
        .filter(path -> !wanted.containsKey(path))
        .forEach(path -> actions.add(Map.of("action", "delete", "file_path", path)));
    var start = Optional.of(parent.map(Placed::branch).orElse(shadow.defaultBranch()));
    long size = 0;
    for (var file : wanted.entrySet()) {
      var path = file.getKey();
      if (file.getValue().equals(old.get(path))) {
        continue;
      }
      var bytes =
          view.bytes(file.getValue().id(), FILE_BYTES)
              .orElseThrow(() ->
                  new UserError(
                      path + " is past the commits API's limit of 100 MB",
                      "Allow pushes to the shadow."));
      if (size > 0 && size + bytes.length > BATCH_BYTES) {
        commit(branch, start, message, actions);
        start = Optional.empty();
        actions.clear();
        size = 0;
      }
      size += bytes.length;
      actions.add(
          Map.of(
              "action",
              old.containsKey(path) ? "update" : "create",
              "file_path",
              path,
              "encoding",
              "base64",
              "content",
              Base64.getEncoder().encodeToString(bytes)));
      if (!file.getValue().mode().equals(old.containsKey(path) ? old.get(path).mode() : "100644")) {
        actions.add(
            Map.of(
                "action",
                "chmod",
                "file_path",
                path,
                "execute_filemode",
                file.getValue().mode().equals("100755")));
      }
    }
    return commit(branch, start, message, actions);
  }

  private String commit(
      String branch, Optional<String> start, String message, List<Map<String, Object>> actions) {
    var body =
        new HashMap<String, Object>(
            Map.of("branch", branch, "commit_message", message, "actions", actions));
    start.ifPresent(name -> body.put("start_branch", name));
    return shadow.post("/repository/commits", body).path("id").asString("");
  }

  private static Map<String, Entry> plainFiles(Tree tree) {
    var files = new LinkedHashMap<>(tree.files());
    files.values().removeIf(entry -> !entry.isFile());
    return files;
  }

  /// The token travels in a variable, where no process list shows it.
  private Transport signedIn(Repository view) {
    var git =
        shadow
            .api()
            .token()
            .map(token -> Base64.getEncoder().encodeToString(("oauth2:" + token).getBytes(UTF_8)))
            .map(login ->
                view.git()
                    .withVariable(HEADER_VARIABLE, "Authorization: Basic " + login)
                    .withOptions(
                        "-c",
                        "http.followRedirects=false",
                        "-c",
                        "http." + url() + ".extraHeader=",
                        "--config-env=http." + url() + ".extraHeader=" + HEADER_VARIABLE))
            .orElse(view.git());
    return new Transport(view.host(), git);
  }

  private String url() {
    return shadow.project().url() + ".git";
  }
}
