package dev.surety.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AreasTest {
  private static Areas derived(String files) {
    return Areas.of(Config.DEFAULTS, () -> List.of(files.split(" ", -1)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "src/shop/__init__.py src/shop/billing/a.py src/shop/cart/b.py tests/test_a.py docs/conf.py | billing cart shop",
        "src/tool/core.py src/tool/termui.py src/tool/_termui_impl.py examples/x/y.py | core termui",
        "src/main/java/org/x/nodes/A.java src/main/java/org/x/parser/B.java src/test/java/ATest.java | nodes parser",
        "flag.go int.go int_slice.go flag_test.go | flag int",
        "packages/a/src/x.ts packages/b/src/y.ts | a b",
        "api/x.go store/y.go main.go | api root store"
      })
  void areasFollowTheLayout(String files, String names) {
    assertThat(derived(files).patterns().keySet()).containsExactly(names.split(" ", -1));
  }

  @Test
  void derivedPatternsMatchTheirOwnFilesAlone() {
    var areas = derived("main.go [id].go other.go");
    assertThat(areas.of("[id].go")).contains("[id]");
    assertThat(areas.of("main.go")).contains("main");
    assertThat(areas.of("tools/main.go")).isEmpty();
  }

  @Test
  void theFirstConfiguredAreaThatMatchesWins() {
    var areas =
        Areas.of(
            Config.parse(
                "[areas]\ntax = [\"src/billing/tax/**\"]\nbilling = [\"src/billing/**\"]", "test"),
            List::of);
    assertThat(areas.of("src/billing/tax/vat.py")).contains("tax");
    assertThat(areas.of("src/billing/sum.py")).contains("billing");
    assertThat(areas.of("src/cart.py")).isEmpty();
  }
}
