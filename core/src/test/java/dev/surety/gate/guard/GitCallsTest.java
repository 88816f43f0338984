package dev.surety.gate.guard;

import org.junit.jupiter.api.Test;

class GitCallsTest {
  @Test
  void aPushIsReadWithItsRemoteAndRefspecs() {
    Table.acts(
        """
        git -C a push -f -o x origin b tag v1 tag ⇒ push origin b refs/tags/v1 tag in /repo/a
        git -C a status; git push --all ⇒ push refs/heads/*
        git push --tags; git push -n origin a; git push . a; git --help push; git subtree pull origin a ⇒
        git push --tags origin a; git push -n --no-dry-run origin b ⇒ push origin a; push origin b
        git-push origin a; /usr/lib/git-core/git-send-pack h b; sudo git-push origin c ⇒ push origin a; push h b; push origin c
        hub push origin a; $GIT -C x push origin b ⇒ push origin a; push origin b in /repo/x
        git -c push.pushOption=merge_request.auto_merge push o a ⇒ asks GitLab to merge later, with a push option that cannot be pinned; push o a
        c=status; test -f x && c=push; git $c origin a ⇒ push origin a
        """);
  }

  @Test
  void theBranchThatTheLineSwitchesToIsTracked() {
    Table.acts(
        """
        git switch a; git push ⇒ push on a
        git switch -- a; git push ⇒ push on a
        git checkout -t origin/a; git push ⇒ push on a
        git checkout -b a b; git checkout c; git checkout -; git push ⇒ push on a
        git checkout -; git push ⇒ push on …
        git checkout a; git checkout .; git checkout '*.c'; git checkout -- f; git checkout b f; git push ⇒ push on a
        git branch -m a; git branch -m b c; git branch d; git push ⇒ push on a
        git rebase a b; git rebase --onto c d; git push ⇒ push on b
        git switch a; gh pr view 7; git push; gh pr checkout 7; git push ⇒ push on a; push on pull/head
        git -C x switch a; git push; git -C x push ⇒ push; push on a in /repo/x
        git clone -b a h/x.git; git -C x push; git clone h/x y; git -C y push ⇒ push on a in /repo/x; push on … in /repo/y
        git worktree add x a; git worktree remove y; git -C x push; git -C y push ⇒ push on a in /repo/x; push in /repo/y
        git switch a; git push o $(git symbolic-ref --short HEAD) $(git rev-parse --short b) ⇒ push o a … on a
        cd a; git -C $(git rev-parse --show-toplevel) push ⇒ push in /repo/a
        """);
  }

  @Test
  void aliasesAndScriptsThatGitRunsAreFollowed() {
    Table.acts(
        """
        git config set alias.p 'push o'; git config alias.p; git p a ⇒ push o a
        git -c 'alias.p=!git push o' p a; git -c 'alias.q=!git push o' q ⇒ push o a; push o
        git -c alias.p=p p; git submodule update 'git push' ⇒
        git bisect run git push o a; git rebase -x 'git push o b' c ⇒ push o a; push o b
        """);
  }

  @Test
  void jujutsuPushesTheBookmarksThatAreNamedOrHaveMoved() {
    Table.acts(
        """
        jj git push -b a --bookmark glob:b* --named c=@ --remote up -R x ⇒ push up a b* c in /repo/x
        jj git push ⇒ push origin the moved bookmarks
        jj bookmark set a -r @; jj bookmark list b; jj other set c; sudo jj git push ⇒ push origin a the moved bookmarks
        jj git push -c @ ⇒ push origin push-*
        jj git push --dry-run; jj git fetch; jj other push ⇒
        """);
  }
}
