package dev.surety.cli.test;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Json;
import dev.surety.cli.Cli;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Tools;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Runs `surety test` as a process on a suite that does what it must not. As root it does so again
/// as an ordinary user; as an ordinary user, again as the root of a user namespace.
class SandboxHoldsTest {
  private static final String UNRULY_SUITE =
      """
      try() { if (eval "$2") >/dev/null 2>&1; then echo "<testcase name='$1'/>"; fi; }
      echo '<testsuite>'
      try 'wrote in the workspace' 'touch made'
      try 'wrote outside' 'touch "$SHARED/made"'
      try 'read a credential' 'cat ~/.aws/credentials'
      try 'read a token' 'test -n "$DEPLOY_TOKEN"'
      try 'read the history' 'cat "$CHECKOUT/.git/HEAD"'
      try 'kept capabilities' '! grep -q "CapEff:.0*$" /proc/self/status'
      try 'reached the server' 'exec 3<>/dev/tcp/127.0.0.1/$PORT'
      try 'left a process' 'exec 9<"$SHARED/lock" && flock 9 && { setsid sleep 600 & }'
      echo '</testsuite>'
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void noWriteNoHiddenReadNoNetworkAndNoProcessLeft(boolean asRoot) throws IOException {
    Stream.of("bwrap", "flock", "setpriv", "unshare").forEach(Tools::require);
    var repository = new TestRepository(folder);
    // On the PATH, so that it is visible to the tests although it lies in a temporary folder.
    var shared = Files.createDirectory(folder.resolve("shared"));
    var lock = Files.createFile(shared.resolve("lock"));
    Files.writeString(
        Files.createDirectory(folder.resolve("home/.aws")).resolve("credentials"), "hush");
    repository
        .environment()
        .putAll(Map.of("PATH", shared + ":/usr/bin:/bin", "DEPLOY_TOKEN", "hush"));
    try (var server = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      repository
          .write("suite.sh", UNRULY_SUITE)
          .write(
              "surety.toml",
              "[test]\ncommand = 'bash suite.sh >{report}'\nenv = { SHARED = '%s', CHECKOUT = '%s', PORT = %d }"
                  .formatted(shared, repository.root(), server.getLocalPort()))
          .commit("Add a suite");
      var surety = surety(repository, asRoot);

      assertThat(achieved(repository, surety))
          .containsExactly("wrote in the workspace", "left a process");
      assertThat(shared.resolve("made")).doesNotExist();
      repository.run(Map.of(), "flock", "--timeout", "60", lock.toString(), "true").check();

      // Without the sandbox the same attempts succeed, so they do test it.
      surety.add("--unsandboxed");
      assertThat(achieved(repository, surety))
          .contains("wrote outside", "read a credential", "read the history", "reached the server")
          .doesNotContain("read a token");
      repository.run(Map.of(), "flock", "--timeout", "60", lock.toString(), "true").check();
    }
  }

  private List<String> surety(TestRepository repository, boolean asRoot) {
    boolean amRoot = repository.run(Map.of(), "id", "-u").out().strip().equals("0");
    var java = new ArrayList<>(Cli.asProcess());
    var command = new ArrayList<String>();
    if (asRoot && !amRoot) {
      command.addAll(List.of("unshare", "--map-root-user"));
    } else if (!asRoot && amRoot) {
      command.addAll(List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"));
      // That user cannot read root's local repository.
      var copies = new ArrayList<String>();
      for (var entry : System.getProperty("java.class.path").split(":", -1)) {
        if (Files.exists(Path.of(entry))) {
          copies.add(folder.resolve(copies.size() + "-" + Path.of(entry).getFileName()).toString());
          repository.run(Map.of(), "cp", "-RL", entry, copies.getLast()).check();
        }
      }
      java.set(java.indexOf("-cp") + 1, String.join(":", copies));
      repository.run(Map.of(), "chown", "-R", "65534:65534", folder.toString()).check();
    }
    command.addAll(java);
    command.addAll(List.of("test", "--json"));
    return command;
  }

  private static List<String> achieved(TestRepository repository, List<String> surety) {
    var report = Json.tree(repository.run(Map.of(), surety.toArray(String[]::new)).check().out());
    return report.path("tests").valueStream().map(test -> test.path("name").asString()).toList();
  }
}
