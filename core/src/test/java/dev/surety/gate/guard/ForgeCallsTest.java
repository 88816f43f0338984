package dev.surety.gate.guard;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

/// Calls of forges, by their own clients and over HTTP.
class ForgeCallsTest {
  @Test
  void aLiteralMergeIsReadWithItsRepositoryAndPin() {
    Table.acts(
        """
        gh pr merge 7 -s --match-head-commit old --match-head-commit=abc ⇒ merge GITHUB 7 at abc
        gh pr merge -sRa/b --match-head-commit abc -- 7 ⇒ merge GITHUB a/b 7 at abc
        gh pr merge 7 -R=a/b --disable-auto=false --match-head-commit abc ⇒ merge GITHUB a/b 7 at abc
        glab mr merge 7 -R g/sub/p --sha abc ⇒ merge GITLAB g/sub/p 7 at abc
        cd sub && GH_REPO=a/b gh pr merge 7 --match-head-commit abc ⇒ merge GITHUB 7 {GH_REPO=a/b} in /repo/sub at abc
        cd $x; gh pr merge 7 -R a/b --match-head-commit abc ⇒ merge GITHUB a/b 7 in … at abc
        cd $x; gh pr merge https://h/a/b/pull/7 --match-head-commit abc ⇒ merge GITHUB https://h/a/b/pull/7 in … at abc
        gh api -X PUT repos/{owner}/{repo}/pulls/7/merge -f sha=abc --hostname h ⇒ merge GITHUB 7 {GH_HOST=h} at abc
        glab api -X PUT projects/:id/merge_requests/7/merge -F sha=abc --hostname h ⇒ merge GITLAB 7 {GITLAB_HOST=h} at abc
        glab api projects/g%2Fp/merge_trains/merge_requests/7 -f sha=abc ⇒ merge GITLAB g/p 7 at abc
        tea api repos/a/b/pulls/7/merge -f head_commit_id=abc ⇒ merge GITEA a/b 7 at abc
        curl -XPUT https://api.github.com/repos/a/b/pulls/7/merge -d '{"sha": "abc"}' ⇒ merge GITHUB https://github.com/a/b 7 at abc
        curl -XPUT 'https://h/api/v4/projects/g%2Fp/merge_requests/7/merge?x=%&sha=abc' ⇒ merge GITLAB https://h/g/p 7 at abc
        http POST h/api/v1/repos/a/b/pulls/7/merge head_commit_id=abc ⇒ merge GITEA h/a/b 7 at abc
        http h/repos/a/b/pulls/7/merge --raw sha=abc ⇒ merge GITHUB h/a/b 7 at abc
        wget --post-data sha=abc h/repos/a/b/pulls/7/merge ⇒ merge GITHUB h/a/b 7 at abc
        $GH pr merge 7 --match-head-commit abc; $GLAB mr merge 8 --sha abc ⇒ merge GITHUB 7 at abc; merge GITLAB 8 at abc
        """);
  }

  @Test
  void aMergeThatIsNotDefiniteIsRefused() {
    Table.acts(
        """
        gh pr merge 7 --match-head-commit '' ⇒ merges request 7 without a literal head commit
        h=abc; gh pr merge 7 --match-head-commit $h ⇒ merges request 7 without a literal head commit
        gh pr merge --match-head-commit abc ⇒ merges without naming exactly one request
        gh pr merge 7 -R $r --match-head-commit abc ⇒ merges a request that is named only at run time
        n=7; sh -c "gh pr merge $n --match-head-commit abc" ⇒ merges a request that is named only at run time
        eval "$x"; gh pr merge 7 --match-head-commit abc ⇒ merge GITHUB 7 at abc
        GH_HOST=$h gh pr merge 7 --match-head-commit abc ⇒ merges in a repository that is known only at run time
        gh pr $x 7 ⇒ runs a gh command that is chosen only at run time
        glab $x merge ⇒ runs a glab command that is chosen only at run time
        gh $x $y ⇒ runs a gh command that is chosen only at run time
        gh $x view; gh issue $x; gh issue merge; tea pr list; gt log; gt merge --dry-run; gitlab issue merge ⇒
        fj pr merge 7 ⇒ merges with fj, which cannot pin a head
        gt merge ⇒ merges through Graphite, which cannot pin a head
        hub pr merge 7 ⇒ merges request 7 without a literal head commit
        $CURL -X PUT h/pulls/7/merge ⇒ merges request 7 without a literal head commit
        curl -T f h/pulls/7/merge; curl -G -d a h/pulls/8/merge; wget h/pulls/9/merge; http h/pulls/6/merge ⇒ merges request 7 without a literal head commit
        curl -d a h/pulls/7/$x; curl -d a $u/merge; gh api -X PUT pulls/7/merge --help; gh api $x -f a=b ⇒
        glab api -X POST merge_trains/merge_requests/$n ⇒ merges a request that is named only at run time
        glab mr update 7 -d $'x＼n /merge' ⇒ merges with the quick action /merge, which cannot be pinned
        glab api -X PUT merge_requests/7 -f description=/merge ⇒ merges with the quick action /merge, which cannot be pinned
        """);
  }

  @Test
  void aRefusalNamesHowThatClientPinsAHead() {
    Map.of(
            "gh pr merge 7 -R a/b",
            "`surety gate merge 7 -R a/b`, which checks it and pins the head. Or add `--match-head-commit SHA`",
            "glab mr merge 7",
            "`--sha SHA`",
            "gh api -X PUT pulls/7/merge",
            "`-f sha=SHA`",
            "curl -d a h/api/v1/repos/a/b/pulls/7/merge",
            "`a field head_commit_id=SHA`")
        .forEach((line, remedy) ->
            assertThat(Table.read(line).acts()).singleElement().asString().contains(remedy));
  }

  @Test
  void bodiesAreReadFromInputAndFiles() {
    Table.acts(
        """
        echo '{"base": "a", "x": [1]}' | gh api repos/a/b/merges --input - ⇒ writes to a
        echo '{"base": "a"}' > f; curl h/merges -d @f ⇒ writes to a
        echo '{"base": "a"}' > f; wget h/merges --post-file f ⇒ writes to a
        echo '{"base": "a"}' | http h/merges ⇒ writes to a
        printf a | gh api repos/a/b/merges -F base=@- ⇒ writes to a
        curl -XPUT h/repos/a/b/contents/f -d '{"branch": ' ⇒ writes to …
        curl -XPUT h/repos/a/b/contents/f -d @absent ⇒ writes to …
        curl -K - <<< $'url = "h/merges"＼ndata = "base=a"' ⇒ writes to a
        """);
  }

  @Test
  void callsThatMoveABranchNameIt() {
    Table.acts(
        """
        gh api -X PATCH repos/a/b/git/refs/heads/a%2Fb; gh api -X PATCH repos/a/b/git/refs/tags/v1 ⇒ writes to a/b
        gh api repos/a/b/merges -f head=x ⇒ writes to …
        gh api -X PUT repos/a/b/contents/f ⇒ writes to the default branch
        tea api repos/a/b/contents -f branch=a -f new_branch=b ⇒ writes to b
        glab api projects/1/repository/commits/abc/revert -f branch=a ⇒ writes to a
        gh repo sync a/b; gh repo sync a/b -b x -s c/d ⇒ writes to the default branch; writes to x
        gh repo sync; gh repo sync -b main --source a/b; gh repo view a/b; gh other sync a/b ⇒
        gh api repos/a/b/merge-upstream -f branch=a ⇒ writes to a
        gh api graphql -f query='mutation { mergeBranch(input: {base: $b}) }' -f b=refs/heads/a ⇒ writes to a
        gh api graphql -f query='mutation { updateRefs(input: {name: "a", branch: $b}) }' ⇒ writes to a; writes to …
        gh api graphql -f query='query { mergeBranch(base: "a") }' ⇒
        """);
  }

  @Test
  void inlineProgramsAreSearchedForTheirRequests() {
    Table.acts(
        """
        python -c "requests.patch('h/git/refs/heads/a'); x = 'h/pulls/7'" ⇒ writes to a
        python -c "x.patch('h/git/refs/heads/a')"; python -c "requests.get('h/git/refs/heads/a')" ⇒
        node -e "octokit.request('PUT /repos/a/b/pulls/7/merge')" ⇒ merges a request that is named only at run time
        node -e "fetch('h/graphql', {method: 'POST', body: 'mutation { updateRef(x) }'})" ⇒ writes to …
        node -e "octokit.pulls.merge({})" ⇒ merges through a forge's client library
        """);
  }

  @Test
  void approvalsAndTheGatesOwnStatusConcernTheGuard() {
    Table.acts(
        """
        gh pr review 7 -a -R a/b; gh pr review 8 --comment; gh pr view 9 -a ⇒ review GITHUB a/b 7
        glab mr approve ⇒ review GITLAB
        gh api repos/a/b/pulls/7/reviews -f event=APPROVE; gh api repos/a/b/pulls/8/reviews -f event=COMMENT ⇒ review GITHUB 7
        glab api -X POST projects/1/merge_requests/7/approve ⇒ review GITLAB 7
        gh api repos/a/b/statuses/abc -f context=surety/gate -f state=success ⇒ posts the gate's status itself
        gh api repos/a/b/statuses/abc -f context=lint; gh api repos/a/b/issues -f context=surety/gate ⇒
        """);
  }

  @Test
  void anAliasIsJudgedWhereItIsMade() {
    Table.acts(
        """
        echo 'pr merge' | gh alias set m - ⇒ merges a request that is named only at run time
        gh alias set m '!git push origin a' ⇒ push origin a
        echo 'm: pr merge' | gh alias import ⇒ imports aliases that may merge
        echo 'v: pr view' | gh alias import; echo 'v: pr view' > f; gh alias import f; gh alias delete m 'pr merge' ⇒
        """);
  }

  @Test
  void suretysOwnCommandsAreReadForWhatOnlyAPersonMayDo() {
    Table.acts(
        """
        surety -C a gate waive 7; surety gate waive --key k ⇒ issues a waiver for request 7 in /repo/a; issues a waiver for request '' in a name
        surety ticket signoff t; surety ticket show t; surety spec signoff; surety $x 7; surety other waive ⇒ signs a ticket off as the main agent
        surety $x 7 --approver a ⇒ records a person's approval, review, click-test or sign-off
        surety gate check 7 --post --config f ⇒ merges or posts a decision under settings of its own choice
        surety gate check 7 --post; surety gate check 7 --config f; surety access show ⇒
        """);
  }
}
