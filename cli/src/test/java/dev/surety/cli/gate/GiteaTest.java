package dev.surety.cli.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Host;
import dev.surety.cli.Cli;
import dev.surety.forge.Forge;
import dev.surety.git.Repository;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GiteaTest {
  private static final String REPO = "repos/author/shop/";

  @Test
  void aRequestGoesFromRedThroughAWaiverAndAnApprovalToARealMerge(
      @TempDir Path folder, @TempDir Path serverFolder) throws IOException, InterruptedException {
    try (var gitea = new GiteaServer(serverFolder)) {
      var repo = Shop.create(folder);
      Shop.weakenCi(repo);
      var head = repo.git("rev-parse", "HEAD");
      gitea.prepare();
      gitea.call("author", "POST", "user/repos", "name", "shop", "private", true);
      gitea.call("author", "PUT", REPO + "collaborators/lead", "permission", "write");
      repo.environment()
          .put(
              "GITEA_TOKEN",
              gitea
                  .call(
                      "author",
                      "POST",
                      "users/author/tokens",
                      "name",
                      "gate",
                      "scopes",
                      List.of("all"))
                  .path("sha1")
                  .asString());
      repo.git(
          "remote",
          "add",
          "origin",
          gitea.url().replace("//", "//author:" + GiteaServer.PASSWORD + "@") + "/author/shop.git");
      repo.git("push", "--quiet", "origin", "main", "feature");
      // The server takes in a first push in the background.
      for (int tenth = 0;
          tenth < 1200
              && gitea.call("author", "GET", "repos/author/shop").path("empty").asBoolean();
          tenth++) {
        Thread.sleep(100);
      }
      gitea.call(
          "author",
          "POST",
          REPO + "branch_protections",
          "rule_name",
          "main",
          "enable_status_check",
          true,
          "status_check_contexts",
          List.of("ci/*", "surety/gate"));
      gitea.call(
          "author",
          "POST",
          REPO + "pulls",
          "head",
          "feature",
          "base",
          "main",
          "title",
          "Add a discount",
          "body",
          Shop.DECLARED);
      gitea.call(
          "author", "POST", REPO + "statuses/" + head, "context", "optional", "state", "failure");

      var red = Cli.surety(repo, "gate", "merge", "1", "--json").exits(2);
      assertThat(Shop.stops(red))
          .containsExactly("check-failed check:optional", "check-missing check:ci/*", "declared");

      // More than a page of history, of which only the last status counts.
      for (int i = 0; i <= 50; i++) {
        gitea.call(
            "author",
            "POST",
            REPO + "statuses/" + head,
            "context",
            "ci/build",
            "state",
            i < 50 ? "pending" : "success");
      }
      Cli.surety(
              repo,
              "gate",
              "waive",
              "1",
              "--excuse",
              "optional",
              "--reason",
              "Staging is down",
              "--ticket",
              "shop-9",
              "--approver",
              "lead")
          .check();
      Cli.surety(repo, "gate", "check", "feature", "--post").exits(3);
      Cli.surety(repo, "verify", "--pr", "1", "--comment").check();
      Cli.surety(repo, "verify", "--pr", "1", "--comment", "--claim", Shop.HONEST).exits(2);
      assertThat(gitea.call("author", "GET", REPO + "issues/1/comments"))
          .singleElement()
          .asString()
          .contains("**Block**");

      gitea.call(
          "lead",
          "POST",
          REPO + "pulls/1/reviews",
          "event",
          "APPROVED",
          "commit_id",
          head,
          "body",
          "Agreed");
      var merged =
          Cli.surety(
                  repo,
                  "gate",
                  "merge",
                  gitea.url() + "/author/shop/pulls/1",
                  "--head",
                  head,
                  "--post")
              .check();

      repo.git("fetch", "--quiet", "origin");
      assertThat(repo.git("rev-parse", "origin/main^2")).isEqualTo(head);
      assertThat(merged.out())
          .contains(
              "Approved by lead",
              "Waived by lead",
              "as " + repo.git("rev-parse", "--short=8", "origin/main"));
      assertThat(merged.err()).isEmpty();
      assertThat(Cli.surety(repo, "gate", "report").out())
          .contains("used", "Allowed by a waiver")
          .doesNotContain(GiteaServer.PASSWORD, "unused");

      try (var clone =
          Repository.open(new Host(repo.environment(), Clock.systemUTC()), repo.root())) {
        var forge = Forge.open(clone, Optional.empty(), Optional.empty());
        assertThat(forge.openedSince(Instant.EPOCH)).containsExactly(forge.request(1));
        assertThat(forge.openedSince(Instant.now().plusSeconds(60))).isEmpty();
        assertThat(forge.comparedWith(1)).isEqualTo(repo.git("rev-parse", "main"));
      }
    }
  }
}
