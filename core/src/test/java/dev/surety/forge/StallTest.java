package dev.surety.forge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.base.Host;
import dev.surety.base.UserError;
import dev.surety.config.Config;
import dev.surety.duo.Cleanup;
import dev.surety.gate.Gate;
import dev.surety.git.Repository;
import dev.surety.store.Store;
import dev.surety.testkit.TestRepository;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/// A server that never finishes gives an error that names the cause, and nothing merges.
@Tag("slow")
class StallTest {
  private final TestRepository files;

  StallTest(@TempDir Path folder) {
    files = new TestRepository(folder);
  }

  private Repository open(Stall.Server server, String timeout) {
    files.git("remote", "add", "origin", server.url() + "/acme/shop.git");
    files
        .environment()
        .putAll(
            Map.of(
                "SURETY_FORGE_TIMEOUT",
                timeout,
                "GITLAB_HOST",
                server.url(),
                "GITLAB_TOKEN",
                "dummy",
                "GH_ENTERPRISE_TOKEN",
                "dummy"));
    return Repository.open(new Host(files.environment(), Clock.systemUTC()), files.root());
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "ENDLESS_PAGES")
  void theGateOfEveryForgeBlocksAndDuoGivesUp(Stall stall) throws IOException {
    try (var server = stall.serve("");
        var repository = open(server, stall.timeout());
        var store = Store.open(repository.stateDirectory())) {
      for (var kind : ForgeKind.values()) {
        var forge = Forge.open(repository, Optional.empty(), Optional.of(kind));
        var decision =
            new Gate(repository, store, forge, Optional.empty()).preview(1, Optional.empty());
        assertThat(decision.allows()).isFalse();
        assertThat(decision.summary()).as(kind.name()).contains(stall.error);
      }
      var duo =
          new Cleanup(repository, store, Config.parse("duo.shadow = 'lab/shadow'", "settings"));
      assertThatThrownBy(() -> duo.sweep(false)).hasMessageContaining(stall.error);
    }
  }

  @Test
  void aListWithoutEndIsAnErrorOnEveryForge() throws IOException {
    try (var server = Stall.ENDLESS_PAGES.serve("[{}]");
        var repository = open(server, "5m")) {
      for (var kind : ForgeKind.values()) {
        var forge = Forge.open(repository, Optional.empty(), Optional.of(kind));
        assertThatThrownBy(() -> forge.openRequestsFrom("feature"))
            .hasMessageContaining(Stall.ENDLESS_PAGES.error);
      }
    }
  }

  @Test
  void gitHubsChecksWithoutEndAreAnObstacle() throws IOException {
    var page =
        """
        {"data": {"repository": {"pullRequest": {"headRefOid": "%1$s", "baseRefName": "main", "commits": {"nodes": [{"commit": {
          "oid": "%1$s", "statusCheckRollup": {"contexts": {"pageInfo": {"hasNextPage": true}}}}}]}}}}}\
        """
            .formatted("a".repeat(40));
    try (var server = Stall.ENDLESS_PAGES.serve(page);
        var repository = open(server, "5m")) {
      assertThat(
              Forge.open(repository, Optional.empty(), Optional.of(ForgeKind.GITHUB))
                  .snapshot(1)
                  .obstacles())
          .extracting(Obstacle::code)
          .contains("cut-short");
    }
  }

  @Test
  void allThePagesOfAListShareOneLimitOfSizeAndOneOfTime() throws IOException {
    try (var server = Stall.ENDLESS_PAGES.serve("[{}" + " ".repeat(8 << 20) + "]");
        var repository = open(server, "5m")) {
      var forge = Forge.open(repository, Optional.empty(), Optional.of(ForgeKind.GITEA));
      assertThatThrownBy(() -> forge.openRequestsFrom("feature"))
          .hasMessageContaining("cut short at 8 rows");
    }
    var pages = new Pages("The list", Duration.ofMillis(1));
    Pause.of(Duration.ofMillis(2));
    assertThatThrownBy(pages::allowAnother).hasMessageStartingWith("The list did not end within");
  }

  @Test
  void aFetchThatFallsSilentIsGivenUp() throws IOException {
    try (var server = Stall.BEFORE_HEADERS.serve("");
        var repository = open(server, "1ms")) {
      assertThatThrownBy(() ->
              new Transport(repository.host(), repository.git()).fetch("origin", List.of("main")))
          .isInstanceOf(UserError.class)
          .hasMessageContaining("too slow");
    }
  }
}
