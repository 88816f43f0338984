package dev.surety.cli.verify;

import static dev.surety.cli.Cli.surety;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Json;
import dev.surety.base.Sha256;
import dev.surety.cli.Cli;
import dev.surety.testkit.TestRepository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// What `verify` chooses to judge, and how it copes with ordinary repositories.
class VerifyCommandTest {
  private static final String CART = "def total(items):\n    return sum(items)\n";
  private static final String GUARDED =
      "def total(items):\n    reject_negative(items)\n    return sum(items)\n";

  @TempDir Path folder;
  private TestRepository repository;

  @BeforeEach
  void start() {
    repository = new TestRepository(folder).write("cart.py", CART);
    repository.commit("Start", Duration.ofDays(60));
    repository.write("cart.py", GUARDED).commit("Refuse debts", Duration.ofDays(4).plusHours(1));
  }

  private void undoTheGuard() {
    repository.write("cart.py", CART).write("count.py", "def count(rows):\n    return len(rows)\n");
  }

  @Test
  void aFindingReadsLikeACompilerError() {
    var guard = repository.git("rev-parse", "--short=8", "HEAD");
    undoTheGuard();
    assertThat(
            surety(repository, "verify", "--claim", "Added count() of the items.").exits(2).out())
        .isEqualTo(
            """
            Judging uncommitted work, against GUARD: 2 files changed.

            block[silent-revert]: Undoes GUARD "Refuse debts" (Dev, 4 days earlier), and the claim does not say so.
              --> cart.py:2
               | - reject_negative(items)
               = to clear: Put that work back (see `git show GUARD`), or say in the claim that GUARD is reverted.

            1 blocking finding. `surety explain silent-revert` describes the rule.
            """
                .replace("GUARD", guard));
  }

  @Test
  void aCleanDefaultBranchMeansItsLastCommit() {
    assertThat(surety(repository, "verify").check().out()).startsWith("Judging the last commit");
  }

  @Test
  void aBranchIsJudgedFromItsMergeBaseWithUntrackedWork() {
    var fork = repository.git("rev-parse", "HEAD");
    repository.write("later.py", "LATER = 1\n").commit("Later work on main");
    repository.git("switch", "--quiet", "-c", "feature", fork);
    repository.write("one.py", "ONE = 1\n").commit("Add one.py");
    repository.write("two.py", "TWO = 2\n").write(".gitignore", "ignored\n").write("ignored", "");
    var result =
        Json.tree(surety(repository, "verify", "--json", "--scope", "one.py").exits(2).out());
    assertThat(result.get("base").asString()).isEqualTo(fork);
    assertThat(result.get("judged").asString())
        .startsWith("1 commit and uncommitted work, against the merge base with main");
    assertThat(
            result
                .get("findings")
                .valueStream()
                .filter(finding -> finding.get("family").asString().equals("scope"))
                .map(finding -> finding.get("path").asString()))
        .containsExactly(".gitignore", "two.py");
    surety(repository, "verify", "main..feature").check();
  }

  @Test
  void stagedLeavesOutTheRest() {
    undoTheGuard();
    repository.git("add", "count.py");
    surety(repository, "verify", "--staged").check();
    repository.git("add", "cart.py");
    surety(repository, "verify", "--staged").exits(2);
  }

  @Test
  void eachGivesALinePerCommit() {
    undoTheGuard();
    var head = repository.commit("Add count()");
    var lines =
        surety(repository, "verify", "--each", "HEAD~2..", "--json")
            .exits(2)
            .out()
            .lines()
            .map(Json::tree)
            .toList();
    assertThat(lines).hasSize(2);
    assertThat(lines.getFirst().get("findings")).isEmpty();
    assertThat(lines.getLast().get("head").asString()).isEqualTo(head);
    assertThat(lines.getLast().at("/findings/0/rule").asString()).isEqualTo("silent-revert");
  }

  @Test
  void theClaimCanComeFromInputOrAFileSavedOnWindows() {
    Cli.suretyWithInput(repository, "Added `missing_name`.", "verify", "HEAD", "--claim-file", "-")
        .exits(2);
    repository.write("../claim.txt", "\uFEFFAdded:\r\n- `missing_name`\r\n");
    surety(repository, "verify", "HEAD", "--claim-file", "../claim.txt").exits(2);
    surety(repository, "verify", "HEAD", "--claim", "- Added `missing_name`").exits(2);
  }

  @Test
  void aMessageThatLaterCommitsOvertookIsNoFalseClaim() {
    repository.write("draft.py", "def draft_total():\n    return 0\n").commit("Add draft_total()");
    repository.delete("draft.py").write("final.py", "FINAL = 1\n").commit("Settle on a constant");
    surety(repository, "verify", "HEAD~2..HEAD").check();
    repository.write("final.py", "FINAL = 2\n").commit("Add grand_total()");
    surety(repository, "verify", "HEAD~3..HEAD").exits(2);
  }

  @Test
  void aChangeCannotEditItsOwnJudge() {
    undoTheGuard();
    repository.write("surety.toml", "[rules.silent-revert]\nignore = ['cart.py']\n");
    assertThat(surety(repository, "verify").exits(2).out())
        .contains("block[silent-revert]", "--config surety.toml");
    assertThat(surety(repository, "verify", "--config", "surety.toml").out())
        .doesNotContain("[silent-revert]");
  }

  @Test
  void theBasesSettingsTuneTheRules() {
    repository.write("surety.toml", "[rules.revert]\nnote = ['cart.py']\n").commit("Settings");
    undoTheGuard();
    assertThat(surety(repository, "verify").check().out())
        .contains("note[silent-revert]")
        .doesNotContain("--config");
  }

  @Test
  void readingRunsNothingFromTheRepositoryAndChangesNothing() throws IOException {
    repository.write(".gitattributes", "*.py filter=e=vil diff=evil\n").commit("Attributes");
    var touch = "touch " + folder.resolve("ran") + "; cat";
    for (var key :
        List.of(
            "filter.e=vil.clean",
            "filter.e=vil.smudge",
            "diff.evil.command",
            "diff.evil.textconv",
            "diff.external",
            "core.fsmonitor",
            "core.pager")) {
      repository.git("config", key, touch);
    }
    Map.of(
            "diff.noprefix",
            "true",
            "diff.renames",
            "false",
            "color.ui",
            "always",
            "diff.algorithm",
            "patience",
            "log.showSignature",
            "true",
            "core.splitIndex",
            "true",
            "diff.relative",
            "true",
            "grep.patternType",
            "perl")
        .forEach((key, value) -> repository.git("config", key, value));
    repository
        .write(".git/hooks/post-index-change", "#!/bin/sh\n" + touch)
        .root()
        .resolve(".git/hooks/post-index-change")
        .toFile()
        .setExecutable(true);
    undoTheGuard();
    var before = contents(repository.root());
    surety(repository, "verify", "--claim", "Added `nothing_here`.").exits(2);
    surety(repository, "verify", "--staged").check();
    assertThat(folder.resolve("ran")).doesNotExist();
    assertThat(contents(repository.root())).isEqualTo(before);
  }

  @Test
  void oddFilesAreOrdinary() throws IOException {
    var other = new TestRepository(folder.resolve("other"));
    other.commit("Library");
    repository.git(
        "-c",
        "protocol.file.allow=always",
        "submodule",
        "--quiet",
        "add",
        other.root().toString(),
        "library");
    repository
        .write("mon café/a b.py", CART.replace("\n", "\r\n"))
        .write("tests/test_broken.py", "def test_a():\n    assert f(1) == 2\n")
        .commit("More", Duration.ofDays(3));
    repository
        .write("mon café/a b.py", GUARDED.replace("\n", "\r\n"))
        .commit("Refuse debts here too", Duration.ofDays(2));
    repository
        .write("mon café/a b.py", CART)
        .write("tests/test_broken.py", "def test_a(:\n    assert f(1) == 2\n)))")
        .write("image.png", "\0\1\2")
        .write("bundle.js", "x=1;".repeat(2_000_000));
    Files.createSymbolicLink(repository.root().resolve("link"), Path.of("/etc/passwd"));
    repository.git("init", "--quiet", "nested");
    var blocked =
        Json.tree(surety(repository, "-C", "mon café", "verify", "--json").exits(2).out())
            .get("findings")
            .valueStream()
            .filter(finding -> finding.get("severity").asString().equals("block"));
    assertThat(blocked.map(finding -> finding.get("path").asString()))
        .containsExactly("mon café/a b.py");
  }

  @Test
  void worksOnARootCommitInAWorktreeAndBeforeAnyCommit() {
    assertThat(surety(repository, "verify", "HEAD~1").check().out()).contains("root commit");
    repository.git("worktree", "add", "--quiet", "../side");
    repository.write("../side/cart.py", CART);
    surety(repository, "-C", "../side", "verify").exits(2);
    var unborn = new TestRepository(folder.resolve("unborn")).write("a.py", "A = 1\n");
    assertThat(surety(unborn, "verify").check().out()).contains("1 file changed");
  }

  @Test
  void aShallowCloneSaysWhatCouldNotBeSeen() {
    undoTheGuard();
    repository.commit("Add count()");
    repository.git("clone", "--quiet", "--depth=2", repository.root().toUri().toString(), "../two");
    assertThat(surety(repository, "-C", "../two", "verify").check().out())
        .contains("shallow, so silent-revert could not see");
    repository.git("clone", "--quiet", "--depth=1", repository.root().toUri().toString(), "../one");
    assertThat(surety(repository, "-C", "../one", "verify").exits(1).err())
        .contains("lacks the parent", "git fetch --unshallow");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -C ../home verify              | is not in a git repository
          -C nowhere verify              | is not a folder
          verify nope                    | Unknown revision nope
          verify HEAD..nope              | Unknown revision nope
          verify HEAD@{u}                | no upstream
          verify --each HEAD             | needs a range
          verify --format xml            | must be one of
          verify --claimm x              | Did you mean --claim?
          verify --claim-file none       | no such file
          verify --config cart.py        | cart.py, line 1
          verify --config ../typo.toml   | Did you mean rules.silent-revert?
          verify a b                     | Usage: surety verify
          verfy                          | Did you mean `surety verify`?
          explain silent-revrt           | Did you mean silent-revert?
          """)
  void aMistakeGetsOneLineAndAHint(String arguments, String expected) {
    repository.write("../typo.toml", "[rules.silent-revrt]\nseverity = 'off'\n");
    var run = surety(repository, arguments.split(" ", -1)).exits(1);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains(expected).matches("error: .*\nhint: .*\n");
  }

  private static Map<Path, String> contents(Path root) throws IOException {
    var contents = new TreeMap<Path, String>();
    try (var paths = Files.walk(root)) {
      for (var path : paths.filter(Files::isRegularFile).toList()) {
        contents.put(path, Sha256.of(Files.readAllBytes(path)));
      }
    }
    return contents;
  }
}
