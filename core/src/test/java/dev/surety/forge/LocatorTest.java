package dev.surety.forge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.base.Host;
import dev.surety.base.UserError;
import dev.surety.git.Repository;
import dev.surety.testkit.TestRepository;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocatorTest {
  private final TestRepository repo;

  LocatorTest(@TempDir Path folder) {
    repo = new TestRepository(folder);
  }

  private Project locate(Optional<String> named, Optional<ForgeKind> kind) {
    var host = new Host(repo.environment(), Clock.systemUTC());
    try (var repository = Repository.open(host, repo.root())) {
      return new Locator(host, Remotes.of(repository), kind).locate(named);
    }
  }

  private Project locate() {
    return locate(Optional.empty(), Optional.empty());
  }

  @ParameterizedTest
  @CsvSource({
    "git@github.com:acme/shop.git,, https://api.github.com, acme/shop",
    "ssh://git@ssh.github.com:443/acme/shop,, https://api.github.com, acme/shop",
    "https://me:secret@acme.ghe.com/acme/shop.git/,, https://api.acme.ghe.com, acme/shop",
    "git@code.example.org:acme/shop.git, GH_HOST=code.example.org:8443, https://code.example.org:8443/api/v3, acme/shop",
    "git@gitlab.com:acme/web/shop.git, GH_HOST=code.example.org, https://gitlab.com/api/v4, acme/web/shop",
    "https://example.org/git/acme/shop.git, CI_SERVER_URL=https://example.org/git, https://example.org/git/api/v4, acme/shop",
    "https://codeberg.org/acme/shop,, https://codeberg.org/api/v1, acme/shop",
    "http://code.example.org:3000/acme/shop, SURETY_FORGE=forgejo, http://code.example.org:3000/api/v1, acme/shop",
    "/srv/mirror.git, GH_REPO=acme/shop, https://api.github.com, acme/shop",
  })
  void aRemoteAndTheEnvironmentNameTheApi(
      String remote, @Nullable String variable, String api, String path) {
    repo.git("remote", "add", "origin", remote);
    if (variable != null) {
      repo.environment().put(variable.split("=", -1)[0], variable.split("=", -1)[1]);
    }

    assertThat(locate()).extracting(Project::api, Project::path).containsExactly(api, path);
  }

  @Test
  void upstreamIsPreferredUnlessGhWasToldOtherwise() {
    repo.git("config", "url.git@github.com:.insteadOf", "hub:");
    repo.git("remote", "add", "origin", "hub:me/shop");
    repo.git("remote", "add", "upstream", "hub:acme/shop");
    assertThat(locate().id()).isEqualTo("github.com/acme/shop");

    repo.git("config", "remote.origin.gh-resolved", "base");
    assertThat(locate().id()).isEqualTo("github.com/me/shop");
  }

  @Test
  void aNameOrARequestsUrlOutranksTheRemotes() {
    repo.git("remote", "add", "origin", "git@github.example.org:acme/shop.git");

    assertThat(locate(Optional.of("acme/other"), Optional.empty()).id())
        .isEqualTo("github.example.org/acme/other");
    assertThat(locate(Optional.of("github.com/Acme/Shop"), Optional.of(ForgeKind.GITHUB)).id())
        .isEqualTo("github.com/acme/shop");
    assertThat(
            locate(
                    Optional.of("https://gitlab.com/a/b/c/-/merge_requests/7/diffs?x=1"),
                    Optional.empty())
                .url())
        .isEqualTo("https://gitlab.com/a/b/c");
  }

  @Test
  void whatNamesNoRepositoryIsRefused() {
    assertThatThrownBy(this::locate)
        .isInstanceOf(UserError.class)
        .hasMessageContaining("No remote");
    for (var name : List.of("shop", "acme/../user", "acme/shop; ls", "acme/shop?x")) {
      assertThatThrownBy(() -> locate(Optional.of(name), Optional.empty()))
          .isInstanceOf(UserError.class)
          .hasMessageContaining("does not name a repository");
    }
  }
}
