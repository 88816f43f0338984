package dev.surety.ticket.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.testrun.Status;
import dev.surety.testrun.TestResult;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TestNameTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tests/test_a.py::test_b          | tests/test_a.py        | test_b[1.5]              | true
          tests/test_a.py::Suite::test_b   | tests/test_a.py        | tests.test_a.Suite.test_b | true
          tests.test_a.test_b              | tests/test_a.py        | test_b                   | true
          tests/test_a.py                  | tests/test_a.py        | test_b                   | true
          ResetTest#old                    | src/ResetTest.java     | shop.ResetTest.old(int)[2] | true
          ResetTest.old                    | src/ResetTest.java     | old()                    | true
          expires in time                  | a.test.js              | links > expires in time  | true
          tests/test_a.py::test_b[2]       | tests/test_a.py        | test_b[1]                | false
          tests/test_a.py::test_b          | tests/test_c.py        | test_b                   | false
          test_b                           | tests/test_a.py        | test_b_too               | false
          tests                            | tests/test_a.py        | test_b                   | false
          in time                          | a.test.js              | expires in time          | false
          """)
  void wholeWordsMustAgreeFromTheEnd(String written, String file, String name, boolean matches) {
    assertThat(new TestName(written).names(TestResult.of(file, name, Status.PASSED, "")))
        .isEqualTo(matches);
  }
}
