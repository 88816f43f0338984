package dev.surety.duo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.base.Host;
import dev.surety.base.UserError;
import dev.surety.config.Config;
import dev.surety.git.Repository;
import dev.surety.rules.structure.Documents;
import dev.surety.rules.structure.Node;
import dev.surety.testkit.TestRepository;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ToolchainTest {
  private static final String CI =
      """
      variables: {VERSION: "3.12", GREETING: 'say "hi"'}
      default:
        image: ruby
        before_script: [bundle install]
      .python:
        image: {name: "python:${VERSION}"}
        before_script: &install [pip install -e .]
      deploy-latest:
        script: [./deploy]
      unit-tests:
        extends: .python
        services: [postgres]
        script: [*install, pytest]
      """;

  @TempDir Path folder;

  @Test
  void flowsAndPipelinesGetTheTestJobsImageAndSetUp() {
    var files = toolchain(CI, "").files(List.of("pypi.org"));

    var flow = read(files.get(Toolchain.AGENT_CONFIG));
    assertThat(flow.get("image").text()).isEqualTo("python:3.12");
    assertThat(flow.get("setup_script").texts())
        .containsExactly(
            "export GREETING=\"say \\\"hi\\\"\"", "export VERSION=\"3.12\"", "pip install -e .");
    assertThat(flow.get("network_policy", "allowed_domains").texts()).containsExactly("pypi.org");
    var job = read(files.get(Toolchain.PIPELINE)).get("tests");
    assertThat(job.get("image").text()).isEqualTo("python:3.12");
    assertThat(job.get("services").texts()).containsExactly("postgres");
    assertThat(job.get("script").texts()).endsWith("pytest").doesNotContain("./deploy");
  }

  @Test
  void settingsStandInForAJobThatCannotBeFound() {
    assertThatThrownBy(() -> toolchain("include: other.yml\n", ""))
        .isInstanceOf(UserError.class)
        .hasMessageContaining("No job");
    assertThat(
            toolchain("include: other.yml\n", "duo = {image = \"go\", script = [\"go test\"]}")
                .script())
        .containsExactly("go test");
  }

  @Test
  void aReferenceIsRefusedRatherThanRunAsCommands() {
    assertThatThrownBy(() ->
            toolchain(
                ".a: {script: [make]}\ntest:\n  image: c\n  script:\n    - !reference [.a, script]\n",
                ""))
        .isInstanceOf(UserError.class);
  }

  private Toolchain toolchain(String ci, String settings) {
    var clone = new TestRepository(folder);
    clone.write(".gitlab-ci.yml", ci).commit("Add CI");
    try (var repository =
        Repository.open(new Host(clone.environment(), Clock.systemUTC()), clone.root())) {
      return Toolchain.of(repository.tree("HEAD"), Config.parse(settings, "settings"));
    }
  }

  private static Node read(String yaml) {
    return Documents.yaml(yaml).orElseThrow();
  }
}
