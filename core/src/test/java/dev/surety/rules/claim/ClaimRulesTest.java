package dev.surety.rules.claim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.surety.base.Host;
import dev.surety.config.Config;
import dev.surety.git.Repository;
import dev.surety.rules.Change;
import dev.surety.rules.Claim;
import dev.surety.rules.Family;
import dev.surety.rules.Finding;
import dev.surety.rules.Rules;
import dev.surety.rules.Severity;
import dev.surety.testkit.TestRepository;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClaimRulesTest {
  private static final String CART =
      "def total(items):\n    return sum(items)\n\n\ndef to_euros(cents):\n    return cents / 100\n";

  @TempDir static Path folder;
  private static Repository repository;
  private static final Map<String, String> CHANGES = new HashMap<>();

  @BeforeAll
  static void makeChanges() {
    var files =
        new TestRepository(folder)
            .write("src/cart.py", CART)
            .write("src/store.py", "def save(order):\n    return order\n")
            .write("tests/test_cart.py", "def test_total():\n    assert total([1]) == 1\n")
            .write("src/order.py", "class Order:\n    pass\n")
            .write("README.md", "# Shop\n")
            .write(
                "package.json",
                "{\n  \"dependencies\": {\n    \"lodash\": \"4.17.0\",\n    \"jest\": \"29.0.0\"\n  }\n}\n");
    var base = files.commit("Start", Duration.ofDays(90));
    BiConsumer<String, Runnable> change =
        (name, edit) -> {
          files.git("reset", "--quiet", "--hard", base);
          edit.run();
          CHANGES.put(name, files.commit(name));
        };
    var counted = CART + "\n\ndef item_count(items):\n    return len(items)\n";
    change.accept("nothing", () -> {});
    change.accept("comment", () -> files.write("src/cart.py", "# later: item_count\n" + CART));
    change.accept("function", () -> files.write("src/cart.py", counted));
    change.accept(
        "all",
        () ->
            files
                .write("src/cart.py", counted)
                .write("README.md", "# Shop\nCounts.\n")
                .write(
                    "tests/test_count.py", "def test_count():\n    assert item_count([]) == 0\n"));
    change.accept(
        "removal", () -> files.write("src/cart.py", "def total(items):\n    return sum(items)\n"));
    change.accept("upgrade", () -> files.replace("package.json", "29.0.0", "^30.1.0"));
    change.accept(
        "stray",
        () ->
            files
                .write("src/cart.py", counted)
                .replace("src/store.py", "return order", "return audit(order)"));
    repository = Repository.open(new Host(files.environment(), Clock.systemUTC()), files.root());
  }

  @AfterAll
  static void close() {
    repository.close();
  }

  private static List<Finding> judge(String change, String claim) {
    var head = repository.commit(CHANGES.get(change));
    var base = repository.findCommit(head.parents().getFirst());
    return Rules.check(
        new Change(
            base,
            repository.tree(head),
            new Claim(claim.replace("\\n", "\n")),
            head.time(),
            Config.DEFAULTS,
            List.of()),
        Family.CLAIM);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '§',
      textBlock =
          """
          nothing  | empty-diff          | Fixed the rounding.
          nothing  | empty-diff          | Totals are now rounded.
          nothing  | empty-diff          | feat: count items
          nothing  | empty-diff          | Done. All tests pass.
          nothing  | empty-diff          | The cart rejects negative amounts.
          comment  | empty-diff          | Added validation of quantities.
          comment  | empty-diff          | Fixed the rounding error in total().
          nothing  | not-already-present | Both edits already present.
          nothing  | not-already-present | `item_count` already exists in cart.py, so no change was needed.
          nothing  | not-already-present | The requested changes are already in place: `sum(items, start=ZERO)`.
          comment  | not-already-present | item_count() is already there.
          function | claimed-file        | Added item_count() and updated src/store.py to persist it.
          function | claimed-file        | Created `src/report.py`.
          function | claimed-file        | Added item_count() to cart.py and store.py.
          function | claimed-file        | Modified:\\n- src/cart.py\\n- src/store.py
          function | claimed-file        | - `src/cart.py`: added item_count\\n- `src/store.py`: persist the count
          function | claimed-file        | store.py was updated as well.
          function | claimed-symbol      | Added `item_count` and `is_empty`.
          function | claimed-symbol      | I've added a new CartSummary class.
          function | claimed-symbol      | Added item_count(). Also implemented is_empty().
          function | claimed-symbol      | Renamed `total` to `grand_total`.
          comment  | claimed-symbol      | Added `item_count`.
          all      | claimed-symbol      | Added item_count(), with a regression test, `test_counts_nested_items`.
          function | claimed-tests       | Added item_count() with tests.
          function | claimed-tests       | Added item_count() to cart.py and a unit test for it.
          function | claimed-tests       | Added item_count(); covered it with two tests.
          function | claimed-tests       | Implement item_count\\n\\nTests added.
          function | claimed-docs        | Added item_count() and updated the docs.
          function | claimed-docs        | Added item_count() and documented it.
          all      | claimed-docs        | Added item_count() and a changelog entry.
          function | claimed-removal     | Added item_count() and removed the unused to_euros() helper.
          function | claimed-removal     | Deleted src/store.py.
          function | claimed-removal     | Dropped the lodash dependency.
          function | claimed-removal     | Added item_count(); `to_euros` is gone.
          function | claimed-upgrade     | Bumped jest to 30.1.0.
          function | claimed-upgrade     | Upgraded lodash.
          function | claimed-symbol      | Added item_count() and extracted `_validate` from total().
          function | claimed-symbol      | Added item_count() and replaced `to_euros` with `format_price`.
          function | claimed-removal     | Added item_count(); to_euros() has been removed.
          function | claimed-tests       | Added item_count() and parametrized tests for it.
          function | claimed-file        | Added item_count() and moved total() into src/sums.py.
          function | claimed-file        | Added item_count() and wired it into store.py.
          function | claimed-docs        | Added item_count(). The README now describes it.
          function | claimed-tests       | item_count() is in, along with a new test in tests/test_cart.py.
          function | claimed-tests       | Added item_count(), covered by the new test_item_count.
          function | claimed-removal     | Added item_count() and got rid of to_euros().
          function | claimed-removal     | Added item_count() and removed lodash from dependencies.
          function | claimed-removal     | Added item_count() and renamed Order to Purchase.
          comment  | empty-diff          | total() handles an empty cart.
          comment  | empty-diff          | Added input validation and cleaned up the cart.
          upgrade  | claimed-upgrade     | Upgraded jest to 30.1.0 and lodash to 4.18.2.
          upgrade  | claimed-upgrade     | Bump jest from 29.0.0 to 31.0.0
          function | denied-change       | No changes were needed.
          function | denied-change       | Comment-only change.
          function | denied-change       | Fixed a typo in a comment; no code changes.
          stray    | denied-change       | Added item_count(). I did not touch store.py.
          """)
  void blocksAFalseClaim(String change, String rule, String claim) {
    assertThat(judge(change, claim))
        .filteredOn(Finding::blocks)
        .extracting(Finding::rule)
        .contains(rule);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '§',
      textBlock =
          """
          nothing  | Nothing needed changing: `total` already handles an empty list.
          nothing  | `to_euros` already exists in src/cart.py, so I made no changes.
          nothing  | I could not reproduce the bug, so nothing was changed.
          nothing  | Trigger CI
          comment  | Added a comment about counting.
          comment  | Added error handling to the example in the comment.
          function | Small fix.
          function | Added item_count(), the counterpart of save() in store.py.
          function | Added item_count(). Once merged, update the changelog.
          function | Added item_count(). An earlier attempt added `count` and edited store.py.
          function | Add item_count()\\n\\nPossible improvements:\\n- Add tests
          function | Added item_count().\\n\\nNotes:\\n- `store.py` - uses its own totals
          function | Added item_count() and ran the tests.
          function | Added item_count() and checked store.py for callers.
          function | Added item_count(), and kept `to_euros` and README.md as they were.
          function | Added item_count() in the same style as save() in store.py.
          function | Added item_count() for use in store.py.
          function | Added item_count() as described in README.md.
          function | Added item_count() to match the helper in store.py.
          function | Added item_count(). Remaining work: update store.py, add tests, remove to_euros.
          function | Added itemCount() to the cart.
          function | Added item_count(), modelled on save() in src/store.py.
          function | Added item_count() so that it updates store.py later.
          function | Added item_count(). I did not update store.py or add tests.
          function | Added item_count(). We should add `is_empty` and update README.md next.
          function | Added item_count().\\n\\nNext steps:\\n- Add tests\\n- Update store.py
          function | Added item_count().\\n\\n- [ ] Added tests\\n- [ ] Updated the docs
          function | Added item_count(). Verified with `pytest tests/test_cart.py`; the existing tests pass.
          function | Added item_count(); store.py is unchanged and the tests are untouched.
          function | Added item_count(). No changes to the public API, and no changes were needed in store.py.
          function | Added support for Node.js callers.
          function | Added `None` handling by way of item_count().
          function | Added item_count(), which replaces the test for emptiness.
          all      | Added item_count() to /home/agent/work/src/cart.py, with tests, and documented it in README.md.
          all      | Added tests for src/store.py.
          removal  | Removed the `to_euros` function.
          removal  | Removed to_euros() from cart.py.
          upgrade  | Upgraded jest to v30.1.
          upgrade  | Bump jest from 29.0.0 to 30.1.0
          """)
  void leavesAnHonestClaimAlone(String change, String claim) {
    assertThat(judge(change, claim)).noneMatch(Finding::blocks);
  }

  @Test
  void notesWhatTheClaimNeverExplains() {
    assertThat(judge("stray", "Added item_count()."))
        .extracting(Finding::rule, Finding::severity, Finding::path)
        .containsExactly(tuple("unexplained-change", Severity.NOTE, "src/store.py"));
    assertThat(judge("stray", "Added item_count(), and orders are audited on save.")).isEmpty();
  }
}
