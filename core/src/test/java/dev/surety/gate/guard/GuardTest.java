package dev.surety.gate.guard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Host;
import dev.surety.testkit.TestRepository;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GuardTest {
  private static final String HEAD = "a".repeat(40);

  private final TestRepository repository;

  GuardTest(@TempDir Path folder) {
    repository = new TestRepository(folder);
    repository.write("README.md", "Widgets\n").commit("Start");
    repository.git("switch", "--quiet", "--create", "feature/retry");
  }

  @Test
  void stopsEveryMergeThatIsNotPinnedWithoutAskingAForge() {
    assertThat(Lines.merging())
        .hasSizeGreaterThan(100)
        .filteredOn(
            line -> passes(line) || acts(line).stream().anyMatch(Act.Merge.class::isInstance))
        .isEmpty();
  }

  @Test
  void passesWhatOnlyLooksLikeAMerge() {
    assertThat(Lines.harmless())
        .hasSizeGreaterThan(100)
        .filteredOn(line -> !passes(line))
        .isEmpty();
  }

  @Test
  void readsTheRequestAndThePinOfEachKindOfMerge() {
    var expected =
        Map.of(
            "gh pr merge 7 -s --match-head-commit old --match-head-commit=" + HEAD, "GITHUB  7",
            "glab mr merge 7 -R g/sub/p --sha " + HEAD, "GITLAB g/sub/p 7",
            "gh api -X PUT repos/{owner}/{repo}/pulls/7/merge -f sha=" + HEAD, "GITHUB  7",
            "curl -XPUT -H \"Authorization: $T\" https://api.github.com/repos/a/b/pulls/7/merge -d '{\"sha\": \""
                    + HEAD
                    + "\"}'",
                "GITHUB https://github.com/a/b 7",
            "curl -XPUT 'https://lab.example/api/v4/projects/g%2Fp/merge_requests/7/merge?sha="
                    + HEAD
                    + "'",
                "GITLAB https://lab.example/g/p 7",
            "http POST tea.example/api/v1/repos/a/b/pulls/7/merge head_commit_id=" + HEAD,
                "GITEA tea.example/a/b 7");
    expected.forEach((line, target) ->
        assertThat(acts(line))
            .as(line)
            .singleElement()
            .isInstanceOfSatisfying(
                Act.Merge.class,
                merge -> {
                  assertThat(merge.pin()).isEqualTo(HEAD);
                  assertThat(
                          merge.target().forge().name()
                              + " "
                              + merge.target().repository()
                              + " "
                              + merge.target().request())
                      .isEqualTo(target);
                }));
  }

  @Test
  void followsWhatChoosesTheRepository() {
    var merge =
        (Act.Merge)
            acts("cd sub && GH_REPO=a/b gh pr merge 7 --match-head-commit " + HEAD).getFirst();

    assertThat(merge.target().directory()).contains(repository.root().resolve("sub"));
    assertThat(merge.target().variables()).isEqualTo(Map.of("GH_REPO", "a/b"));
  }

  @Test
  void aBarePushGoesWhereGitWouldSendIt() {
    repository.git("config", "branch.feature/retry.merge", "refs/heads/main");
    assertThat(passes("git push")).isTrue();

    repository.git("config", "push.default", "upstream");
    assertThat(passes("git push")).isFalse();
    assertThat(passes("git push origin feature/retry")).isFalse();
    assertThat(passes("git push origin HEAD:topic")).isTrue();

    repository.git("config", "push.default", "simple");
    repository.git("switch", "--quiet", "main");
    assertThat(passes("git push")).isFalse();
    assertThat(passes("git checkout README.md && git push")).isFalse();
  }

  @Test
  void protectsTheBranchThatTheRemoteCallsItsDefault() {
    repository.git("update-ref", "refs/remotes/origin/stable", "HEAD");
    repository.git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/stable");

    assertThat(passes("git push origin stable")).isFalse();
    assertThat(passes("git push origin main")).isTrue();
  }

  @Test
  void takesItsSettingsFromTheRemotesDefaultBranchAlone() {
    repository.write("surety.toml", "[guard]\nprotected_branches = [\"main\", \"release/*\"]\n");
    repository.git("update-ref", "refs/remotes/origin/main", repository.commit("Protect releases"));
    repository.write("surety.toml", "[guard]\nprotected_branches = []\n").commit("Protect nothing");
    repository.git("branch", "--force", "main");

    assertThat(List.of("main", "release/1.2", "\"rel$X\""))
        .noneMatch(branch -> passes("git push origin " + branch));
    assertThat(List.of("releases", "\"fix/$X\":\"fix/$X\"", "master"))
        .allMatch(branch -> passes("git push origin " + branch));
  }

  @Test
  void readsAQueryFromAFile() {
    repository
        .write("read.graphql", "query { viewer { login } }")
        .write("land.graphql", "mutation { mergePullRequest(input: $i) { clientMutationId } }");

    assertThat(passes("gh api graphql -F query=@read.graphql")).isTrue();
    assertThat(passes("gh api graphql -F query=@land.graphql")).isFalse();
  }

  @Test
  void aLineTooIntricateToReadIsRefusedOnlyIfItMayMerge() {
    var nested = "echo " + "$(echo ".repeat(400) + "%s" + ")".repeat(400);
    var doubling = "a=%s; " + "a=$a$a; ".repeat(60) + "$a";
    for (var line :
        List.of(nested, doubling, "eval ".repeat(99) + "%s", "%s " + "x".repeat(1 << 20))) {
      assertThat(passes(line.formatted("merge"))).isFalse();
      assertThat(passes(line.formatted("other"))).isTrue();
    }
  }

  @Test
  void knowsMergeToolsByTheirNames() {
    var input = Map.of("owner", "a", "repo", "b", "pullNumber", "7", "branch", "main");
    Function<String, List<Act>> read =
        tool -> McpTools.read(tool, input, repository.root(), repository.root());

    assertThat(
            List.of(
                "mcp__github__merge_pull_request",
                "mcp_gitlab_accept_merge_request",
                "mcp__hub__mergePullRequest",
                "mcp__x__enable_pr_auto_merge",
                "mcp__github__push_files"))
        .noneMatch(tool -> Ruling.allAllow(guard().judge(read.apply(tool))));
    assertThat(
            List.of(
                "mcp__gitlab__create_merge_request",
                "mcp__gitlab__get_merge_request",
                "mcp__pdf__merge_files",
                "mcp__gitlab__merge_request_diffs",
                "mcp__gitlab__update_merge_request"))
        .allMatch(tool -> read.apply(tool).isEmpty());
  }

  private List<Act> acts(String line) {
    return CommandReader.read(line, repository.root(), repository.root()).acts();
  }

  private boolean passes(String line) {
    return Ruling.allAllow(guard().judge(acts(line)));
  }

  private Guard guard() {
    return new Guard(
        new Host(repository.environment(), Clock.systemUTC()),
        repository.root(),
        Optional.empty(),
        new Caller("claude", "s", false),
        Guard.Mode.EXPLAIN);
  }
}
