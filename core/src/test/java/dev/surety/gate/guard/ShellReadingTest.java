package dev.surety.gate.guard;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

/// The shell's own language.
class ShellReadingTest {
  @Test
  void quotesAndEscapesAreTakenOff() {
    Table.calls(
        """
        gh 'a b' "c d" e＼ f g''h "" '' ⇒ 'a b' 'c d' 'e f' gh '' ''
        gh "a＼"b" "＼$x" "＼＼" "＼n" "＼`" ⇒ 'a"b' '$x' '＼' '＼n' '`'
        gh "it's" 'say "x"' ⇒ 'it'＼''s' 'say "x"'
        gh $'＼x41＼u0042＼103' $'a＼nb＼tc' $'＼'＼＼' $'＼q' ⇒ ABC 'a⏎b⇥c' ''＼''＼' '＼q'
        gh $"a" "b$" "$'c'" d$ ⇒ a 'b$' '$'＼''c'＼''' 'd$'
        gh a＼⏎b ＼⏎ c "d＼⏎e" ⇒ ab c de
        true⏎＼gh a⏎＼gh b ⇒ a; b
        gh é😀~ b ⇒ 'é😀~' b
        gh x{a,b}y '{c,d}' {e} ⇒ xay xby '{c,d}' '{e}'
        /usr/bin/gh.exe a # gh b ⇒ a
        """);
  }

  @Test
  void variablesThatTheLineSetsAreKnown() {
    Table.calls(
        """
        x='a b'; gh $x "$x" ${x}c ⇒ a b 'a b' a bc
        x=; gh $x "$x" a$x ⇒ '' a
        x_1=a; gh $x_1.b $x_ $? "$1" ⇒ a.b … … …
        x=a; x+=b; y=$x; gh $y ⇒ ab
        x=(a 'b c'); x+=(d); gh "${x[@]}" ⇒ a 'b c' d
        x={a,b}; gh "$x" ⇒ '{a,b}'
        x=a; gh ${x:-b} ${#x} $((1 + 2)) ⇒ … … …
        x=a; x=b gh $x; gh $x; y=c true; gh $y ⇒ a; a; …
        export x=a; local y=b; gh $x$y ⇒ ab
        read x <<< ' a '; gh "$x" ⇒ a
        read x y <<< 'a b'; gh $x ⇒ …
        x=a; read x <<< $'a＼nb'; gh $x ⇒ …
        set -- a b c; gh "$@"; shift; gh $1; shift 2; set -e; gh $1 ⇒ a b c; b; …
        set -- a; set -o pipefail; set +x; gh $1 ⇒ a
        sh -c 'set -- a; gh $1' ⇒ a
        """);
  }

  @Test
  void everyBranchIsTakenAndAVariableThatOneChangesMayHaveEitherValue() {
    Table.calls(
        """
        if gh a; then gh b; elif gh c; then gh d; else gh e; fi ⇒ a; b; c; d; e
        case $x in a) gh a ;; *) gh b ;; esac; while gh c; do gh d; done ⇒ a; b; c; d
        x=a; test -f y && x=b; gh $x; gh $x ⇒ a; b; …; a; b; …
        x=a; test -f y && x=a; gh $x ⇒ a
        x=a; x=b && gh $x ⇒ b
        x=a; (x=b); x=c; gh $x ⇒ c
        x=$y; if z; then x=b; fi; gh $x ⇒ b; …
        c='gh a'; if x; then c="$c b"; fi; $c ⇒ a; a b
        x=0; for n in 1 2 3 4 5 6 7 8 9; do x=$n; done; gh $x ⇒ 0; 1; 2; 3; 4; 5; 6; 7; …
        x=a; y && x=b; for x in c d; do gh $x; done ⇒ c; d
        for x; do gh $x; done ⇒ …
        """);
  }

  @Test
  void substitutionsRunAndGiveWhatTheyPrint() {
    Table.calls(
        """
        gh $(echo a b) "$(echo c d)" `echo e`f $(date) ⇒ a b 'c d' ef …
        gh `echo ＼`echo a＼`` ⇒ a
        gh "$(echo a; echo b && echo c)" ⇒ 'a⏎b⏎c'
        gh $(for x in a b; do echo $x; done) $( (echo c) ) $(if x; then echo d; fi) ⇒ a b c …d
        gh $(echo a | cat) $(x=1) $(f() { :; }) $(cd x) $(> f) b ⇒ a b
        echo ${x:-`gh a`} "${x:-$(gh b)}" $(( $(gh c) )) ⇒ a; b; c
        [[ -n "`gh a`" ]]; [[ ${x:-`gh b`} ]] ⇒ a; b
        cat <(gh a) > >(gh b) ⇒ a; b
        gh $(cat <(echo a) <(echo b)) ⇒ a b
        """);
  }

  @Test
  void hereDocumentsExpandUnlessTheirDelimiterIsQuoted() {
    Table.calls(
        """
        x=1; gh "$(cat <<E⏎'$x' "＼$x" ＼" ${x}⏎E⏎)" ⇒ ''＼''1'＼'' "$x" ＼" 1'
        gh "$(cat <<'E'⏎$x $(gh a)⏎E⏎)" ⇒ '$x $(gh a)'
        cat <<E⏎$(gh ')' "(" $(echo a))b `gh c` $⏎E ⇒ ')' '(' a; c
        cat <<E⏎$(gh a⏎E ⇒ a
        cat <<-E; gh a⏎⇥gh b⏎⇥E⏎gh c ⇒ a; c
        cat <<E⏎⇥E⏎gh a⏎E⏎gh b ⇒ b
        cat <<A; sh <<B⏎gh a⏎A⏎gh b⏎B ⇒ b
        sh <<E⏎gh a ⇒ a
        cat <<E; gh 'a⏎b' "c⏎＼"d" ＼⏎e '＼'⏎gh f⏎E⏎gh g ⇒ 'a⏎b' 'c⏎"d' e '＼'; g
        cat <<E # it's⏎gh a'⏎E⏎gh b ⇒ b
        echo $((1 << 2))⏎gh a ⇒ a
        <<E sh⏎gh a⏎E ⇒ a
        """);
  }

  @Test
  void filesAndPipesHoldWhatTheLinePutInThem() {
    Table.calls(
        """
        echo a > f; echo b >> f; gh $(cat f) $(cat < f) $(< ./f) $(cat g) ⇒ a b a b a b …
        echo a > f; echo b > f; echo c 2> f; gh $(cat f) ⇒ b
        gh $(echo a > f) $(echo b 2>&1) ⇒ b
        echo a | tee f; echo b | tee -a f; gh $(cat f) $(echo c | tee g | cat - f) ⇒ a b c a b
        true && echo a > f; { echo b; echo c; } >> f; gh $(cat f) ⇒ a b c
        gh $(echo a && echo b > f) ⇒ a
        gh a >/dev/null b 2>&1 c ⇒ a b c
        cd /a; echo x > f; cd /b; gh $(cat f) $(cat /a/f) ⇒ … x
        cd $d; echo x > f; gh $(cat f g) ⇒ x …
        """);
  }

  @Test
  void builtinsPrintAsTheyWould() {
    Table.calls(
        """
        gh $(echo -n a; echo b) $(echo -e 'c＼td') $(echo 'e＼tf') ⇒ ab c d 'e＼tf'
        gh $(printf '<%s-%d>' a 1 b) $(printf x y) "$(printf)" $(printf z) ⇒ '<a-1><b->' x… '' z
        gh $(printf %b 'a＼tb') $(printf %s 'c＼td') ⇒ a b 'c＼td'
        eval "gh $(printf %q "it's a")" ⇒ 'it'＼''s a'
        printf -v x '%s!' a; gh $x $(printf -v y b) ⇒ 'a!'
        gh $(echo YQ== | base64 -d) $(echo '!' | base64 -d) $(echo YQ== | base64) ⇒ a … …
        gh $(which x) $(command -v y) $(pwd) ⇒ x y /repo
        cd a; gh $(pwd); cd -; gh $(pwd); cd; gh $(pwd); cd ~/b; gh $(pwd) ⇒ /repo/a; /repo; /home/dev; /home/dev/b
        pushd ../a; gh $(pwd); popd; (cd b); gh $(pwd); cd $x; gh $(pwd); cd /c; gh $(pwd) ⇒ /a; /repo; …; /c
        """);
  }

  @Test
  void functionsAndAliasesRunOnlyWhenCalled() {
    Table.calls(
        """
        f() { gh "$2" "$@" $3; }; f a 'b c' ⇒ 'b c' a 'b c' …
        f() { gh "$@"; }; f; f a ⇒ …; a
        f() { gh a; } ⇒
        f() { echo a; }; gh $(f) ⇒ a
        f() { gh a; f; }; f; time f ⇒ a; a
        gh() { :; }; gh a; command gh b; env gh c; echo d | xargs gh ⇒ b; c; d
        alias g='gh a' x⏎g b ⇒ a b
        """);
  }

  @Test
  void whatTheGrammarCannotReadIsGuessed() {
    assertThat(Table.read("echo \"open; gh a $x\n# gh b").calls())
        .extracting(call -> call.typed())
        .contains("gh a …")
        .noneMatch(typed -> typed.contains("gh b") && !typed.startsWith("echo"));
  }

  @Test
  void aLineTooIntricateToReadIsRefusedOnlyIfItMayMerge() {
    var limits =
        Map.of(
            "echo " + "$(echo ".repeat(400) + "%s" + ")".repeat(400), "500 levels",
            "a=%s; " + "a=$a$a; ".repeat(60) + "$a", "20000 commands",
            "eval ".repeat(24) + "%s", "24 commands inside",
            "cat <<E\n" + "${a:-".repeat(50_000) + "%s\nE", "24 commands inside",
            "%s " + "x".repeat(1 << 20), "1048576 characters");
    limits.forEach((line, limit) -> {
      assertThat(Table.read(line.formatted("merge")).acts())
          .singleElement()
          .asString()
          .contains(limit);
      assertThat(Table.read(line.formatted("other")).acts()).isEmpty();
    });
    assertThat(Table.read("eval ".repeat(23) + "merge").acts()).isEmpty();
  }
}
