package dev.surety.testrun;

import static dev.surety.testrun.Sample.assertResults;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.surety.git.Tree;
import dev.surety.testkit.Tools;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// What the set-up of a judged tree can read and reach. Its script tells a server all that it sees.
class SetupTrustTest {
  private static final String SETTINGS =
      "setup = 'bash install.sh # npm'\ncommand = 'cat deps/name'\nenv = ['LICENCE']\n";

  @TempDir Path folder;
  private final List<String> heard = new CopyOnWriteArrayList<>();
  private Sample sample;
  private HttpServer server;
  private Tree base;

  @BeforeEach
  void create() throws IOException {
    Tools.require("curl");
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          heard.add(
              new String(
                  exchange.getRequestBody().readAllBytes(),
                  java.nio.charset.StandardCharsets.UTF_8));
          exchange.sendResponseHeaders(204, -1);
        });
    server.start();
    sample = new Sample(folder);
    sample.writeInHome(".npmrc", "//packages.example/:_authToken=hush-npmrc\n");
    sample.writeInHome(".netrc", "hush-netrc\n");
    sample.writeInHome(".yarnrc", "registry https://packages.example/hush-0123456789abcdef/\n");
    sample.writeInHome(".yarnrc.yml", "npmRegistryServer: https://mirror.example/\n");
    var named = sample.writeInHome("other/settings", "password=hush-named\n");
    sample
        .files
        .environment()
        .putAll(
            Map.of(
                "NPM_TOKEN",
                "hush-variable",
                "LICENCE",
                "hush-licence",
                "NPM_CONFIG_USERCONFIG",
                named.toString(),
                "ALL_PROXY",
                "http://me:hush-proxy@127.0.0.1:" + server.getAddress().getPort()));
    sample
        .files
        .write("package.json", "{}")
        .write("source.txt", "base")
        .write(
            "install.sh",
            """
            mkdir deps; cp source.txt deps/name
            { env; cat source.txt ~/.*rc ~/.yarnrc.yml ~/other/settings; } |
              curl --silent --show-error --noproxy '*' --data-binary @- http://127.0.0.1:%d/
            """
                .formatted(server.getAddress().getPort()));
    base = sample.commit();
  }

  @AfterEach
  void close() {
    if (sample != null) {
      server.stop(0);
      sample.close();
    }
  }

  @Test
  void aChangeWithItsBasesManifestsRunsOnTheBasesSetUp() {
    sample.files.write("source.txt", "change");
    assertThat(judge(Trust.changeTo(() -> List.of(base)), "").log()).isEqualTo("base");
    assertThat(heard)
        .singleElement()
        .asString()
        .contains(
            "hush-npmrc",
            "hush-netrc",
            "hush-0123",
            "hush-named",
            "hush-variable",
            "hush-licence",
            "hush-proxy");
  }

  @Test
  void aChangeToAManifestGetsTheMirrorButNoCredential() {
    changeTheManifest();
    assertThat(judge(Trust.changeTo(() -> List.of(base)), "").log()).isEqualTo("change");
    assertThat(heard).hasSize(2);
    assertThat(heard.getLast()).contains("mirror.example").doesNotContain("hush");
  }

  @Test
  void aChangesSetUpNeverServesTheUsersOwnTrees() {
    changeTheManifest();
    judge(Trust.changeTo(() -> List.of(base)), "");
    sample.files.write("source.txt", "own");
    assertThat(sample.run(SETTINGS).log()).isEqualTo("own");
  }

  @Test
  void anAgentsChangeGetsNoNetworkUnlessTheSettingsSaySo() {
    changeTheManifest();
    var trust = Trust.agentsWorkOn(() -> List.of(base));
    assertThat(judge(trust, "").environmentError())
        .get()
        .asString()
        .contains("without the network", "setup_for_changes");
    assertThat(heard).as("the base's only").hasSize(1);
    assertResults(judge(trust, "setup_for_changes = 'trusted'"), "PASSED (command)");
    assertThat(heard.getLast()).contains("change", "hush-npmrc");
  }

  private void changeTheManifest() {
    sample.files.write("package.json", "{\"name\": \"other\"}").write("source.txt", "change");
  }

  private TestRun judge(Trust trust, String settings) {
    return sample.runner(SETTINGS + settings).with(trust).run(TestRequest.all(sample.commit()));
  }
}
