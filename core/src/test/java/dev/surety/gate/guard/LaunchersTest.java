package dev.surety.gate.guard;

import org.junit.jupiter.api.Test;

/// Programs that start others.
class LaunchersTest {
  @Test
  void shellsRunTheirScriptWithItsParameters() {
    Table.calls(
        """
        bash +x -o pipefail -ec 'gh $0 $1' a b ⇒ a b
        bash +o posix -c 'gh a' ⇒ a
        echo 'gh $1' | sh -s a; echo 'gh b' | sh -; echo 'gh c' | sh /dev/stdin ⇒ a; b; c
        echo 'gh a' | bash -n; echo 'gh b' | bash other.sh ⇒
        echo 'gh $1 $(cat)' > f; ./f a; f b; sh f c; . f d; source; sudo ./f e; vim ./f; sudo f ⇒ a …; c …; d …; e …
        echo sh > f; echo 'gh a' | sh f ⇒ a
        echo 'echo a' > f; gh $(./f) $(sh -c 'echo b') $(. f) $(eval echo c) $(command echo d) $(sudo echo e) ⇒ a b a c d e
        sh -c 'cd a'; gh $(pwd); eval cd b; gh $(pwd) ⇒ /repo; /repo/b
        su -c 'gh a'; echo 'gh b' | su dev; runuser -u dev -- gh c ⇒ a; b; c
        ssh -p 22 host -t gh a '$(pwd)'; echo 'gh b' | ssh host; gh $(ssh host echo c) ⇒ a …; b; c
        cmd /c gh a; cmd.exe /d /C "cd x & gh b"; cmd //k 'gh c'; wsl cmd /c 'gh d' ⇒ a; b; c; d
        pwsh -Command 'gh a'; sudo flock l -c 'gh b'; npm exec -c 'gh c'; gh $(env -S 'echo d') ⇒ a; b; c; d
        vagrant ssh -c 'gh a'; gcloud ssh --command 'gh b'; sudo -s 'gh c'; entr -s 'gh d'; other -c 'gh e' ⇒ a; b; c; d
        nix-shell -p gh --command 'gh a'; env --split-string 'gh b' ⇒ a; b
        watch -n 1 'gh a'; echo 'gh b' | batch; trap 'gh c' EXIT; tmux new gh d ⇒ a; b; c; ; d
        """);
  }

  @Test
  void wrappersStartTheFirstProgramAmongTheirArguments() {
    Table.calls(
        """
        sudo -u gh timeout 5 gh a; systemd-run -u gh --user gh b ⇒ a; b
        sudo echo gh a; sudo /bin/echo gh b; run docs/echo gh c; grep gh d ⇒ c
        env -C a X=1 sh -c 'gh $X $(pwd)'; gh $(pwd) ⇒ 1 /repo/a; /repo
        docker run image sh -c 'gh $(pwd)'; docker run tools/gh gh a ⇒ …; a
        nix run nixpkgs#gh -- a; nix shell nixpkgs#gh -c gh b; nix build nixpkgs#gh c ⇒ a; b
        docker run tools/gh:2 a; npx gh@2 b; docker run -v gh:/x image c; pip install gh@2 d ⇒ a; b
        $SUDO gh a; sudo gh ⇒ a;\s
        """);
  }

  @Test
  void inputBecomesArguments() {
    Table.calls(
        """
        echo a b | xargs gh; printf 'c d＼0e' | xargs -0 gh; xargs gh ⇒ a b; 'c d' e; …
        printf 'a＼nb' | xargs -I % gh x%y z ⇒ xay z; xby z
        printf '%s＼n' a b c d e f g h i j k l m n o p q r s t u | xargs -I{} gh {} ⇒ …
        gh $(echo a | xargs) $(echo b | xargs echo) $(echo c | xargs -I{} echo {}) ⇒ a b …
        parallel 'gh {} z' ::: a b; echo 'gh c' | parallel ⇒ a z; b z; c
        find . -exec gh a {} + -ok gh b ＼; -name gh -exec ＼; ⇒ a …; b
        """);
  }

  @Test
  void commandsThatAFilterWritesForAShellAreFollowed() {
    Table.calls(
        """
        cat prs | sed 's/^/gh a /' | sh ⇒ a …
        awk '{ print "gh a " $1 }' prs | bash -e ⇒ a …
        jq -r '.[] | "gh a ＼(.number)"' prs | sh ⇒ a …
        sed 's/gh a/echo/' f | sh; grep -v 'gh a' f | sh; sed 's/^/gh a /' f | sh other.sh ⇒
        sed 's/^/gh a /' f | wc; sed 's/^/gh a /' f; sh <<< ls ⇒
        """);
  }

  @Test
  void makeRunsTheRecipesOfItsGoals() {
    Table.calls(
        """
        printf 'a:＼n＼t@-gh a＼nb:＼n＼tgh b＼n' | make -f - ⇒ a
        make -f - b X=2 <<'E'⏎X = 1⏎Y := y⏎a:⏎⇥gh a⏎b: c⏎⇥z=3; gh $(X) ${Y} $$z $(Q)⏎c: b; gh c ＼⏎d⏎E ⇒ 2 y 3 …; c d
        printf '.PHONY: b＼na b:＼n＼tgh $(shell echo a)＼n' > Makefile; sudo make; make -n; make other ⇒ a
        echo 'a: ; gh a $$(pwd)' > d/makefile; make -C d; make; gh $(pwd) ⇒ a /repo/d; /repo
        make --eval 'a: ; gh a' ⇒ a
        """);
  }

  @Test
  void inlineProgramsAreSearchedForTheCommandsThatTheyStart() {
    Table.calls(
        """
        python3.12 -c "os.system('gh a ' + n); os.system(f'gh b {n}'); os.system('gh c %d' % n)" ⇒ a …; b …; c …
        python -c "subprocess.run(['gh', 'a', n, 'b'], cwd='c')" ⇒ a … b
        python -c "x = 'gh a'; print('gh b')"; python -c "x = ''; os.system(x)" ⇒
        python -c "import subprocess; print('gh a') # 'gh b'" ⇒
        python -c "os.execvp('gh', ['gh', 'a'])" ⇒ a
        echo "os.system('gh a')" > f.py; python f.py; python g.py; cat f.py | python; cat f.py | python -m x ⇒ a; a
        node -e "require('child_process').run('gh a')"; node -e '`gh b`'; bun -e 'await $`gh c`' ⇒ a; c
        deno eval "new Deno.Command('gh', ['a'])"; php -r 'system("gh b");'; perl -E 'qx(gh c)' ⇒ a; b; c
        ruby -e '`cd x`; `gh $(pwd)`'; pythonista -c "system('gh a')" ⇒ /repo
        """);
  }
}
