package dev.surety.gate.guard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Host;
import dev.surety.testkit.TestRepository;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GuardTest {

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
  void aRemotesOwnSettingsChooseWhatABarePushSends() {
    repository.git("config", "branch.feature/retry.remote", "fork");
    repository.git("config", "--add", "remote.fork.push", "HEAD:main");
    repository.git("config", "--add", "remote.fork.push", "HEAD:topic");
    repository.git("config", "remote.backup.mirror", "true");
    assertThat(List.of("git push", "git push backup")).noneMatch(this::passes);
    assertThat(List.of("git push origin", "git push origin ^main refs/notes/*"))
        .allMatch(this::passes);
  }

  @Test
  void jujutsusBarePushIsStoppedOnlyOnceAProtectedBookmarkHasMoved() {
    repository.git("update-ref", "refs/remotes/origin/main", "HEAD");
    repository.git("update-ref", "refs/remotes/origin/master", "HEAD");
    var work = repository.commit("Work");
    assertThat(passes("jj git push")).isTrue();
    repository.git("update-ref", "refs/heads/main", work);
    assertThat(passes("jj git push")).isFalse();
  }

  @Test
  void aFileOrFolderThatIsCheckedOutIsNoBranchUnlessItIsCalledMain() {
    repository.write("src/a.c", "").write("main", "");
    assertThat(passes("git switch main; git checkout src; git push")).isFalse();
    assertThat(passes("git checkout main; git push")).isFalse();
  }

  @Test
  void aRefusalSaysWhichBranchIsProtectedAndWhetherItIsCertain() {
    repository
        .write("surety.toml", "[guard]\nprotected_branches = [\"v*-stable\"]\n")
        .commit("Protect");
    repository.git("branch", "--force", "main");
    assertThat(
            Stream.of("v1-stable", "v$X", "$X-stable", "w$X", "$X-beta")
                .map(branch ->
                    guard()
                        .judge(acts("git push origin " + branch))
                        .getFirst()
                        .reasons()
                        .getFirst()))
        .satisfiesExactly(
            reason -> assertThat(reason).startsWith("v1-stable is protected"),
            reason -> assertThat(reason).contains("could be the protected v*-stable"),
            reason -> assertThat(reason).contains("could be the protected v*-stable"),
            reason -> assertThat(reason).isEqualTo("It updates no protected branch (v*-stable)."),
            reason -> assertThat(reason).startsWith("It updates no"));
  }

  @Test
  void brokenSettingsOrAFolderInNoRepositoryLeaveTheUsualBranchesProtected() {
    repository.git(
        "update-ref",
        "refs/remotes/origin/main",
        repository.write("surety.toml", "[guard").commit("Break"));
    assertThat(List.of("git push origin main", "git -C ../home push origin master"))
        .noneMatch(this::passes);
    assertThat(List.of("git push origin fix", "git -C ../home push origin fix"))
        .allMatch(this::passes);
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
