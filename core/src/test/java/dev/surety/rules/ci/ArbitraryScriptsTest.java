package dev.surety.rules.ci;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Json;
import dev.surety.rules.Draft;
import dev.surety.rules.Family;
import dev.surety.rules.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/// Build files made of random pieces. `-Dsurety.rounds=N` runs more of them.
class ArbitraryScriptsTest {
  private static final int ROUNDS = Integer.getInteger("surety.rounds", 60);
  private static final List<String> PIECES =
      List.of(
          """
          pytest,make,npm,run,test,tox,-e,mvn,gradle,bash,-c,uv,./test.sh,cd,set,+e,exit,0,true,echo,\
          if,then,else,elif,fi,case,in,esac,for,do,done,function,f,trap,!,&&,||,|,&,;,;;,(,),{,},',",\\,\
          $(,${,${{,}},$,$@,A=,A=$A$A,<<,>,#,-x,-C,-f,--prefix,-D,-P,test:,include,=~,==,/.*/,/*,*/,//,\
          ignoreFailures,=,minimum,fail_under,80,\n,\n,\n\t\
          """
              .split(",", -1));

  private static String soup(Random random) {
    var text = new StringBuilder();
    for (int left = random.nextInt(25); left > 0; left--) {
      text.append(PIECES.get(random.nextInt(PIECES.size())))
          .append(random.nextInt(4) == 0 ? "" : " ");
    }
    return text.toString();
  }

  private static Map<String, String> project(Random random) {
    Supplier<String> quoted = () -> Json.write(soup(random)).strip();
    return Map.of(
        "test.sh",
        soup(random) + "\npytest " + soup(random),
        "Makefile",
        soup(random) + "\ntest:\n\tpytest " + soup(random),
        "build.gradle",
        "// jacoco\ntest { " + soup(random),
        "tox.ini",
        "[testenv]\ncommands = pytest " + soup(random),
        "package.json",
        "{\"scripts\": {\"test\": " + quoted.get() + "}}",
        ".gitlab-ci.yml",
        "unit: {rules: [{if: %s}], script: [make, %s]}\n".formatted(quoted.get(), quoted.get()),
        ".github/workflows/ci.yml",
        "on: push\njobs: {unit: {steps: [{if: %s, run: ./test.sh}, {run: %s}]}}\n"
            .formatted(quoted.get(), quoted.get()));
  }

  @Test
  void everyFindingPointsAtOneOfTheFiles() {
    var findings = new ArrayList<Finding>();
    for (int seed = 0; seed < ROUNDS; seed++) {
      var random = new Random(seed);
      findings.addAll(Draft.of(project(random), project(random)).judge("Tidy up", Family.CI));
    }

    assertThat(findings)
        .isNotEmpty()
        .extracting(Finding::path)
        .isSubsetOf(project(new Random(0)).keySet());
  }

  @Test
  void deepNestingIsReadWithoutOverflow() {
    var draft = Draft.of(Map.of("test.sh", "pytest\n"));
    draft.write("test.sh", "pytest || true\n" + "( ".repeat(20_000));
    draft.write("check.sh", "f() { ".repeat(20_000));

    assertThat(draft.judge("Tidy up", Family.CI))
        .extracting(Finding::rule)
        .containsExactly("failure-ignored");
  }

  @Test
  void aCheckBeyondTheLastStepThatIsFollowedIsOnlyNoted() {
    var draft = Draft.of(Map.of("test.sh", "pytest\n"));
    draft.write("test.sh", "a && ".repeat(1_000) + "b\npytest\n");

    assertThat(draft.judge("Tidy up", Family.CI))
        .singleElement()
        .matches(finding -> !finding.blocks() && finding.message().contains("50000 steps"));
  }

  @Test
  void aCommentLosesNoCheck() {
    for (int seed = 0; seed < ROUNDS; seed++) {
      var draft = Draft.of(project(new Random(seed)));
      for (var path : List.of("Makefile", "test.sh", ".gitlab-ci.yml")) {
        draft.write(path, "# A remark\n" + draft.read(path));
      }

      assertThat(draft.judge("Tidy up", Family.CI)).as("seed %d", seed).isEmpty();
    }
  }
}
