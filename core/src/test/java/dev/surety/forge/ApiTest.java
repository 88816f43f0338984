package dev.surety.forge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.base.Host;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.forge.Call;
import dev.surety.testkit.forge.GitLabStandIn;
import dev.surety.testkit.forge.Reply;
import dev.surety.testkit.forge.StandIn;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ApiTest {
  private final TestRepository repo;
  private final GitLabStandIn lab;

  ApiTest(@TempDir Path folder) {
    repo = new TestRepository(folder);
    repo.commit("Start");
    lab = new GitLabStandIn(repo);
  }

  @AfterEach
  void stop() {
    lab.close();
  }

  private Api api() {
    var clock = Clock.fixed(Instant.ofEpochSecond(1000), ZoneOffset.UTC);
    return Api.of(
        new Host(repo.environment(), clock),
        new Project(
            ForgeKind.GITLAB, URI.create("http://127.0.0.1:" + lab.port()), StandIn.PROJECT));
  }

  private void answerInTurn(Reply... replies) {
    var left = new ArrayDeque<>(List.of(replies));
    lab.route(".*/thing", (_, _) -> left.remove());
  }

  @Test
  void aReadOutlastsAnOutageAndAShortRateLimit() {
    answerInTurn(
        Reply.error(429, "Slow down").with("Retry-After", "0"),
        new Reply(502, Map.of(), "<html>"),
        Reply.ok(7));

    assertThat(api().get("/thing").asInt()).isEqualTo(7);
  }

  @Test
  void aLongRateLimitFailsAtOnceAndSaysWhenItLifts() {
    answerInTurn(
        Reply.error(403, "No")
            .with("X-RateLimit-Remaining", "0")
            .with("X-RateLimit-Reset", "2200"));

    assertThatThrownBy(() -> api().get("/thing"))
        .isInstanceOfSatisfying(
            ForgeError.class,
            error -> assertThat(error.retryAfter()).contains(Duration.ofMinutes(20)));
  }

  @Test
  void aWriteIsNeverRepeated() {
    answerInTurn(Reply.error(503, "Busy"), Reply.ok(7));

    assertThatThrownBy(() -> api().send("POST", "/thing", Map.of()))
        .hasMessageContaining("503: Busy");
    assertThat(lab.calls()).hasSize(1);
  }

  @Test
  void aListWithFewerRowsThanItsTotalOrThatIsNoListIsAnError() {
    answerInTurn(
        Reply.ok(List.of(1)).with("X-Total", "2"),
        Reply.ok(List.of()).with("X-Total", "2"),
        Reply.ok(Map.of()),
        Reply.ok("<html>"));

    assertThatThrownBy(() -> api().list("/thing")).hasMessageContaining("cut short at 1 row");
    assertThatThrownBy(() -> api().list("/thing")).hasMessageContaining("not a list");
    assertThatThrownBy(() -> api().list("/thing")).hasMessageContaining("not JSON");
  }

  @Test
  void aRedirectIsFollowedOnlyWithinTheApi() {
    var root = "http://127.0.0.1:" + lab.port();
    answerInTurn(
        Reply.error(301, "Moved").with("Location", root + "/api/v4/user"),
        Reply.error(302, "Found").with("Location", root + "/login"),
        Reply.error(307, "Elsewhere").with("Location", root + "/api/v4/a b"));

    assertThat(api().get("/thing").path("id").asInt()).isEqualTo(1);
    assertThatThrownBy(() -> api().get("/thing")).hasMessageContaining("302");
    assertThatThrownBy(() -> api().get("/thing")).hasMessageContaining("307");
    assertThat(lab.calls()).extracting(Call::path).doesNotContain("/login");
  }

  @Test
  void anErrorNeverRepeatsTheToken() {
    answerInTurn(Reply.error(401, "The token " + StandIn.TOKEN + " has expired"));

    assertThatThrownBy(() -> api().get("/thing"))
        .hasMessageContaining("The token [redacted] has expired");
  }
}
