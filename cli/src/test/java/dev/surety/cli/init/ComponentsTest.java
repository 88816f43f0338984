package dev.surety.cli.init;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.cli.Cli;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Tools;
import dev.surety.testkit.Transcript;
import dev.surety.testkit.forge.GitLabStandIn;
import dev.surety.testkit.forge.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// The GitLab components, under gitlab-ci-local with its shell executor.
class ComponentsTest {
  @TempDir Path folder;

  /// Runs a command where there is only loopback, with one port relayed to the outside.
  private static final String ISOLATED =
      """
      port=$1 socket=$2; shift 2
      [ "$port" ] || exec bwrap --dev-bind / / --unshare-net --die-with-parent "$@"
      socat "UNIX-LISTEN:$socket,fork" "TCP:127.0.0.1:$port" & trap 'kill $!' EXIT
      bwrap --dev-bind / / --unshare-net --die-with-parent sh -c '
        socat "TCP-LISTEN:$0,bind=127.0.0.1,fork" "UNIX-CONNECT:$1" & trap "kill $!" EXIT
        shift; "$@"' "$port" "$socket" "$@"
      """;

  private TestRepository repository;
  private String relayedPort = "";

  @BeforeEach
  void checkOut() {
    repository = Checkouts.withWeakenedCi(folder);
    repository
        .run(
            Map.of(),
            "cp",
            "-R",
            Checkouts.SOURCE + "/templates",
            Checkouts.SOURCE + "/deploy",
            ".")
        .check();
  }

  @Test
  void aRequestsPipelineRunsVerifyAndThenTheGate() throws IOException {
    var bin = Checkouts.install(folder.resolve("surety"));
    try (var lab = new GitLabStandIn(repository)) {
      relayedPort = Integer.toString(lab.port());
      var request = lab.open("work", Checkouts.CLAIM);
      lab.job(lab.pipeline(request, "success"), "test", "success");
      include("", "verify", "gate");
      // No token for verify; and the gate runs although verify fails.
      repository.write(
          ".gitlab-ci.yml",
          repository.read(".gitlab-ci.yml")
              + "surety-verify:\n  allow_failure: true\n  variables: {GITLAB_TOKEN: ''}\n");

      var run =
          pipeline(
              bin,
              "CI_PIPELINE_SOURCE=merge_request_event",
              "CI_PROJECT_ID=1",
              "CI_MERGE_REQUEST_PROJECT_ID=1",
              "CI_MERGE_REQUEST_IID=1",
              "CI_MERGE_REQUEST_TITLE=Tidy",
              "CI_MERGE_REQUEST_PROJECT_URL=" + lab.url(),
              "CI_MERGE_REQUEST_DIFF_BASE_SHA=" + lab.tip("main"));

      assertThat(run.out() + run.err())
          .containsPattern("surety-verify +> block\\[")
          .containsPattern("surety-gate +> .* may not merge at");
      assertThat(repository.read("surety-code-quality.json")).contains(".github/workflows/ci.yml");
    }
  }

  @Test
  void theOtherJobsFetchSuretyAndCallItBetweenExchangesOfTheLedger() throws IOException {
    var source = new TestRepository(folder.resolve("source"));
    var bin = Checkouts.install(folder.resolve("surety"));
    var calls = folder.resolve("calls");
    Checkouts.script(
        bin.resolve("surety"),
        "echo \"$CI_JOB_NAME: $*\" >>"
            + calls
            + "; mkdir -p surety-site; touch surety-site/index.html");
    Checkouts.script(
        Files.createDirectories(source.root().resolve("ci")).resolve("install.sh"),
        "cp -R " + bin + " \"$1\"");
    source.commit("Stand in for the build");
    repository.git("remote", "add", "origin", "http://127.0.0.1/acme/shop.git");
    include("source: " + source.root() + ", arguments: --json", "trial", "retrial", "probation");

    pipeline(
            folder,
            "CI_PIPELINE_SOURCE=schedule",
            "CI_DEFAULT_BRANCH=work",
            "--manual=surety-trial")
        .check();
    pipeline(folder, "surety-retrial").check();

    assertThat(Files.readAllLines(calls))
        .containsSubsequence(
            "surety-trial: ledger sync --pull",
            "surety-trial: trial --report surety-site/index.html --json",
            "surety-trial: ledger sync")
        .contains(
            "surety-probation: probation --json",
            "surety-retrial: trial --report surety-site/index.html --stale --json");
  }

  @Test
  void theCopyableTemplateAndTheCloudRunJobAreValid() {
    Cli.surety(
            repository,
            "init",
            "--add",
            "gitlab",
            "--source",
            "https://example.org/tools/surety.git@v1")
        .check();
    repository.git("remote", "add", "origin", "http://127.0.0.1/acme/shop.git");
    repository.write(
        ".gitlab-ci.yml",
        """
        include:
          - local: .gitlab/surety.yml
          - local: deploy/cloud-run.gitlab-ci.yml
            inputs: {provider: pool, service_account: deployer, project: shop, region: europe-west1}
        """);

    var preview = pipeline(folder, "--preview").check().out();

    assertThat(preview)
        .contains(
            "SURETY_SOURCE: https://example.org/tools/surety.git",
            "surety-gitlab gate",
            "aud: https://iam.googleapis.com/pool");
  }

  @Test
  void anEditedDescriptionRetriesTheGate() {
    try (var lab = new GitLabStandIn(repository)) {
      var pipeline = lab.pipeline(lab.open("work", "Tidy"), "failed");
      lab.job(pipeline, "test", "success");
      var gate = lab.job(pipeline, "surety-gate", "failed").path("id");
      lab.route("POST .*/retry", (_, _) -> Reply.ok(Map.of()));
      var event =
          "{\"object_kind\": \"merge_request\", \"object_attributes\": {\"iid\": 1}, \"changes\": {\"FIELD\": {}}}";

      for (var field : List.of("labels", "description")) {
        Cli.suretyWithInput(
                repository, event.replace("FIELD", field), "gate", "retry", "--event", "-")
            .check();
      }

      assertThat(
              lab.calls().stream().map(call -> call.line()).filter(line -> line.startsWith("POST")))
          .containsExactly("POST /api/v4/projects/1/jobs/" + gate + "/retry");
    }
  }

  private void include(String inputs, String... components) {
    repository.write(
        ".gitlab-ci.yml",
        Stream.of(components)
            .map(name ->
                "  - {component: $CI_SERVER_FQDN/$CI_PROJECT_PATH/"
                    + name
                    + "@$CI_COMMIT_SHA, inputs: {"
                    + inputs
                    + "}}\n")
            .collect(Collectors.joining("", "include:\n", "")));
  }

  /// A word in capitals sets a variable; any other is an argument.
  private Transcript pipeline(Path bin, String... words) {
    Stream.of("bwrap", "rsync", "socat").forEach(Tools::require);
    repository.git("add", "templates", "deploy", ".gitlab*");
    var command =
        new ArrayList<>(
            List.of(
                "sh",
                "-c",
                ISOLATED,
                "sh",
                relayedPort,
                folder.resolve("forge.sock").toString(),
                Tools.require("node").toString(),
                Tools.requireInstalled("gitlab-ci-local/node_modules/.bin/gitlab-ci-local")
                    .toString(),
                "--force-shell-executor",
                "--no-color"));
    Stream.of(words)
        .map(word -> word.startsWith("CI_") ? "--variable=" + word : word)
        .forEach(command::add);
    return repository.run(Map.of("PATH", bin + ":" + Tools.path()), command.toArray(String[]::new));
  }
}
