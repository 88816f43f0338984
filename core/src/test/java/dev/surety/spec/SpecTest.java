package dev.surety.spec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Sha256;
import dev.surety.ledger.Actor;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpecTest {
  private static final String SPEC =
      """
      # Spec: Expire reset links

      Author: human:ada
      Click-test: not-applicable (API only)

      ## Outcome
      A link stops working after 30 minutes.

      ## Scope
      - In: the reset endpoint.

      ## Acceptance criteria
      - AC-1: A fresh link works. Verify by: ResetTest.fresh. Source: ticket:shop#41
      - AC-2: An old link gets 410. Verify by: `sh check.sh old`. Source: support

      ## Negative cases
      - NEG-1 (AC-1, AC-2): A future link is refused. Verify by: manual (try one). Source: support

      ## Risks
      Clock drift.

      ## Resource budget
      A minute.
      """;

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
  void theHashIgnoresHowTheFileWasSavedAndTheTableButNotAWord() {
    var hash = Spec.parse(SPEC).hash();
    assertThat(
            Spec.parse("\uFEFF\n" + SPEC.replace("\n", "  \r\n") + "\n## reviews\n| a | b |")
                .hash())
        .isEqualTo(hash);
    assertThat(edited("drift", "cafe\u0301").hash())
        .isEqualTo(edited("drift", "café").hash())
        .isNotEqualTo(hash);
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
  }

  @Test
  void aCredentialIsAProblem() {
    assertThat(
            edited("drift", "ghp_" + "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL".concat("x9Rq")).problems())
        .extracting(Problem::line)
        .containsExactly(20);
  }

  @Test
  void endlessNestingIsOnlyText() {
    var emphasis = "**a ".repeat(20_000) + "b" + "**".repeat(20_000);
    assertThat(edited("Clock drift.", ">".repeat(20_000) + " deep~~" + emphasis).problems())
        .isEmpty();
  }

  /// A tilde stands for a line break.
  private static Spec edited(String old, String replacement) {
    assertThat(SPEC).contains(old);
    return Spec.parse(SPEC.replace(old, replacement.replace('~', '\n')));
  }
}
