package dev.surety.spec;

import static dev.surety.spec.Samples.SPEC;
import static dev.surety.spec.Samples.edited;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.base.Sha256;
import dev.surety.ledger.Actor;
import dev.surety.ledger.Refusal;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpecTest {

  @Test
  void readsEachCheckAndHashesTheText() {
    var spec = Spec.parse(SPEC);
    assertThat(spec.problems()).isEmpty();
    assertThat(spec.hash()).isEqualTo(Sha256.of(SPEC));
    assertThat(spec.header()).isEqualTo(new Header(Actor.human("ada"), false, false));
    assertThat(spec.checks())
        .containsExactly(
            new Check(
                "AC-1",
                13,
                "A fresh link works.",
                List.of(),
                Check.Method.TEST,
                "ResetTest.fresh",
                "ticket:shop#41"),
            new Check(
                "AC-2",
                14,
                "An old link gets 410.",
                List.of(),
                Check.Method.COMMAND,
                "sh check.sh old",
                "support"),
            new Check(
                "NEG-1",
                17,
                "A future link is refused.",
                List.of("AC-1", "AC-2"),
                Check.Method.MANUAL,
                "manual (try one)",
                "support"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          ^ Verify by: ^         | ^~  Verify~  by: ^
          ^ Source:^             | ^~Source:^
          ^ Verify by:^          | ^~  - **Verify by:**^
          ^- AC^                 | ^* AC^
          ^- AC-1:^              | ^1. **AC-1**:^
          ^- AC-2:^              | ^- [ ] AC-2:^
          Acceptance criteria    | ACCEPTANCE CRITERIA:
          ## Risks               | Risks~-----
          Author:                | **Author:**
          A link                 | A List<String>, Map<K, List<V>>, /users/<id>, <https://example.org> or a < b > c link<br>
          Clock drift.           | Use `<name>`. <!-- <fill in> -->
          A fresh link works     | The `Source:` line and a TODO list work
          ## Outcome             | ## Background~Text.~~## Outcome
          ## Scope               | ## 2. **Scope**~### Risks
          ^- AC-2:^              | ^  - AC-2:^
          ticket:shop#41         | ^ticket:shop#41~~  and a second paragraph~  - and a detail^
          Clock drift.           | ^- AC-1: drift may break it~~`Sign-off: human`~~Click-test: required elsewhere^
          Clock drift.           | ^    <indented> code^
          Author: human:ada      | ^## Summary~Author: human:ada^
          ^## Risks^             | ^## Risks~### Reviews^
          ^## Scope^             | ^```~## Reviews~<name>~```~## Scope^
          """)
  void ordinaryMarkdownReadsTheSame(String old, String replacement) {
    var spec = edited(old, replacement);
    assertThat(spec.problems()).isEmpty();
    assertThat(spec.checks())
        .extracting(Check::target)
        .containsExactly("ResetTest.fresh", "sh check.sh old", "manual (try one)");
    assertThat(spec.text()).endsWith("A minute.\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          Clock drift.                | Drift,~and <what else>.     | 21 | placeholder <what else>
          A minute.                   | <budget>                    | 23 | placeholder <budget>
          A minute.                   | TBD                         | 23 | placeholder TBD
          `sh check.sh old`           | `<command>`                 | 14 | one real command
          `sh check.sh old`           | `make` and `make test`      | 14 | one real command
          Verify by: ResetTest.fresh. | ^^                          | 13 | AC-1 is missing Verify by:
          ResetTest.fresh.            | ^^                          | 13 | AC-1 is missing Verify by:
          Source: ticket:shop#41      | ^^                          | 13 | AC-1 is missing Source:
          (AC-1, AC-2)                | (AC-1, AC-9)                | 17 | unknown criterion AC-9
          ^ (AC-1, AC-2)^             | ^^                          | 17 | names no criterion
          ^## Negative^               | ^- AC-2: Again. Verify by: t. Source: s~## Negative^ | 16 | duplicate id: line 14
          ^## Negative^               | ^- Also fast.~## Negative^  | 16 | has no AC id
          ^## Negative^               | ^AC-3: Fast.~## Negative^   | 16 | not an item of the list
          ## Resource budget          | ^^                          | 23 | ## Resource budget is missing
          Clock drift.                | <!-- none -->               | 19 | ## Risks is empty
          Author: human:ada           | ^^                          | 1  | Author: human:NAME
          not-applicable (API only)   | maybe                       | 4  | Click-test: must be
          Click-test: not-applicable  | Sign-off: anyone            | 4  | Sign-off: must be
          A minute.                   | A minute.~```               | 24 | never closed
          A minute.                   | A minute.~## Reviews~- AC-3: Fast. Verify by: t | 25 | Nothing verifies a check here
          Clock drift.                | Drift.~## More criteria~- AC-3: Fast. Verify by: t | 22 | Nothing verifies a check here
          Clock drift.                | Drift.~Sign-off: human      | 21 | Sign-off: has no effect here
          Clock drift.                | <div>~<who> knows           | 21 | placeholder <who>
          Clock drift.                | ^| a |~|---|~| <cost> |^    | 22 | placeholder <cost>
          ^## Negative^               | ^Also:~AC-3: Fast.~## Negative^ | 17 | Write "- AC-1: TEXT
          ^## Negative^               | ^| Id | What |~|---|---|~| AC-3 | Fast |~## Negative^ | 18 | not an item of the list
          ^## Negative^               | ^- NEG-2 (AC-1): No. Verify by: t~## Negative^ | 16 | has no AC id
          A fresh link works.         | ^^                          | 13 | does not say what must hold
          ResetTest.fresh.            | a. Verify by: b.            | 13 | Verify by: more than once
          `sh check.sh old`           | ` `                         | 14 | one real command
          `sh check.sh old`.          | ^~  ```~  false~  true~  ```~ ^ | 14 | one real command
          human:ada                   | human:ada, human:bo         | 3  | with one name
          human:ada                   | human:ada Sign-off: human   | 3  | with one name
          human:ada                   | human: (me)                 | 3  | with one name
          human:ada                   | human:ada~author: human:bo  | 4  | also given on line 3
          A minute.                   | A minute.~## Reviews~## More | 25 | below ## Reviews
          """)
  void eachProblemHasItsLine(String old, String replacement, int line, String message) {
    assertThat(edited(old, replacement).problems())
        .singleElement()
        .satisfies(problem -> {
          assertThat(problem.message()).contains(message);
          assertThat(problem.line()).isEqualTo(line);
        });
  }

  @Test
  void aNegativeCaseWithoutACheckIsManualAndAWarning() {
    var spec = edited("Verify by: manual (try one). ", "");
    assertThat(spec.problems()).isEmpty();
    assertThat(spec.warnings()).extracting(Problem::line).containsExactly(17);
    assertThat(spec.checks().getLast().method()).isEqualTo(Check.Method.MANUAL);
  }

  @ParameterizedTest
  @CsvSource({
    "src/__tests__/a.test.js::works, src/__tests__/a.test.js::works",
    "`tests/test_a.py::test_b`, tests/test_a.py::test_b",
    "manual_test.py::source::x, manual_test.py::source::x"
  })
  void testIdsAreTakenAsWritten(String written, String id) {
    assertThat(edited("ResetTest.fresh", written).checks().getFirst())
        .extracting(Check::method, Check::target)
        .containsExactly(Check.Method.TEST, id);
  }

  @Test
  void theTemplateFailsOnlyOnItsPlaceholders() {
    assertThat(Spec.parse(Spec.template(Optional.empty(), Optional.empty())).problems())
        .hasSize(14)
        .allSatisfy(problem -> assertThat(problem.message()).contains("placeholder"));
    assertThat(Spec.template(Optional.of("Links"), Optional.of("human:ada")))
        .startsWith("# Spec: Links\n\nAuthor: human:ada\n");
  }

  @Test
  void aCredentialIsAProblem() {
    assertThat(
            edited("Clock drift", "ghp_" + "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL".concat("x9Rq"))
                .problems())
        .extracting(Problem::line)
        .containsExactly(20);
  }

  @Test
  void endlessNestingIsOnlyText() {
    var emphasis = "**a ".repeat(20_000) + "b" + "**".repeat(20_000);
    assertThat(edited("Clock drift.", ">".repeat(20_000) + " deep~~" + emphasis).problems())
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Click-test: required~Sign-off: human            | true  | true
          Click test: **Required**~Signoff: Human (legal) | true  | true
          - clicktest: not applicable~- Sign off: `human` | false | true
          Click-test: required, twice~Sign-off: main      | true  | false
          """)
  void theHeaderAsksForAClickTestAndAPersonsSignOff(String lines, boolean click, boolean human) {
    var spec = edited("Click-test: not-applicable (API only)", lines);

    assertThat(spec.linted("a.md").header())
        .isEqualTo(new Header(Actor.human("ada"), click, human));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          **Author: human:ada**               | human:ada
          Author: Agent: claude:opus (for bo) | agent:claude:opus
          Author: model:m (with human:bo)     | model:m
          """)
  void theAuthorIsReadHoweverTheLineIsDressed(String line, String author) {
    assertThat(edited("Author: human:ada", line).header().author()).hasToString(author);
  }

  @Test
  void aSpecThatFailsLintIsRefusedWithItsFirstProblem() {
    var spec =
        Spec.parse(SPEC.replace("A minute.", "TBD").replace("Author: human:ada", "Author: ada"));

    assertThatThrownBy(() -> spec.linted("a.md"))
        .isInstanceOf(Refusal.class)
        .hasMessageStartingWith("a.md fails lint, first on line 3");
  }

  @Test
  void everyPlaceholderInAParagraphHasItsOwnLine() {
    assertThat(edited("Clock drift.", "<one>~`a` <!-- b~ --> <two> and~<three>").problems())
        .extracting(Problem::line)
        .containsExactly(20, 22, 23);
  }

  @Test
  void aNegativeCaseMayNotNameAnotherOrLackAnIdButMayLackASource() {
    assertThat(
            edited(
                "\n## Risks", "- NEG-2 (AC-1 and NEG-1): No. Verify by: t~- Nor this.~~## Risks"))
        .satisfies(spec -> {
          assertThat(spec.problems())
              .extracting(Problem::message)
              .satisfiesExactly(
                  first -> assertThat(first).endsWith("unknown criterion NEG-1."),
                  second -> assertThat(second).contains("no NEG id", "- NEG-1 (AC-1): TEXT"));
          assertThat(spec.warnings())
              .singleElement()
              .extracting(Problem::message)
              .asString()
              .startsWith("NEG-2 is missing Source:");
        });
  }

  @Test
  void aListWithNoItemIsAProblem() {
    var spec = Spec.parse(SPEC.replaceFirst("- NEG-1.*", "None."));

    assertThat(spec.problems())
        .singleElement()
        .satisfies(problem -> {
          assertThat(problem.line()).isEqualTo(16);
          assertThat(problem.message()).contains("at least one item");
        });
  }

  @Test
  void aCommandMayGoOnOverSeveralLinesOfAFence() {
    var spec =
        edited(
            "`sh check.sh old`. Source: support",
            "~  ```sh~  make &&~  make \\~    test~  ```~  Source: support");

    assertThat(spec.linted("a.md").checks().get(1).target()).isEqualTo("make &&\nmake \\\n  test");
  }
}
