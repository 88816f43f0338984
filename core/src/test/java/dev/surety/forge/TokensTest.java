package dev.surety.forge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.base.Host;
import dev.surety.base.UserError;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TokensTest {
  @TempDir Path folder;

  private Map<String, String> header(ForgeKind kind, String server, Map<String, String> variables) {
    var environment = new HashMap<>(variables);
    environment.put("PATH", folder.toString());
    return Tokens.header(
        new Host(environment, Clock.systemUTC()),
        new Project(kind, URI.create(server), "acme/shop"));
  }

  @Test
  void eachServerGetsOnlyItsOwnToken() {
    var all =
        Map.of(
            "GH_TOKEN",
            "first\n",
            "GITHUB_TOKEN",
            "second",
            "GITHUB_ENTERPRISE_TOKEN",
            "enterprise",
            "GITLAB_ACCESS_TOKEN",
            "lab");

    assertThat(header(ForgeKind.GITHUB, "https://github.com", all)).containsValue("token first");
    assertThat(header(ForgeKind.GITHUB, "https://code.example.org", all))
        .containsValue("token enterprise");
    assertThat(header(ForgeKind.GITHUB, "https://code.example.org", Map.of("GH_TOKEN", "first")))
        .isEmpty();
    assertThat(header(ForgeKind.GITLAB, "https://gitlab.com", all))
        .isEqualTo(Map.of("PRIVATE-TOKEN", "lab"));
    assertThat(header(ForgeKind.GITEA, "https://code.example.org", all)).isEmpty();
  }

  @Test
  void withoutAVariableTheStoredLoginIsAskedFor() throws IOException {
    for (var tool : List.of("gh", "glab")) {
      Files.setPosixFilePermissions(
          Files.writeString(folder.resolve(tool), "#!/bin/sh\nIFS=,\necho \"$*\"\n"),
          PosixFilePermissions.fromString("rwx------"));
    }

    assertThat(header(ForgeKind.GITHUB, "https://github.com", Map.of()))
        .containsValue("token auth,token,--hostname,github.com");
    assertThat(header(ForgeKind.GITLAB, "https://lab.example.org:8443", Map.of()))
        .containsValue("config,get,token,--host,lab.example.org:8443");
  }

  @Test
  void aMalformedTokenIsRefusedWithoutBeingShown() {
    assertThatThrownBy(
            () -> header(ForgeKind.GITHUB, "https://github.com", Map.of("GH_TOKEN", "top\nsecret")))
        .isInstanceOf(UserError.class)
        .hasMessageNotContaining("secret");
  }
}
