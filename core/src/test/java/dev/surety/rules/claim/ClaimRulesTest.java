package dev.surety.rules.claim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.surety.rules.CaseBook;
import dev.surety.rules.Draft;
import dev.surety.rules.Family;
import dev.surety.rules.Finding;
import dev.surety.rules.Severity;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Many wordings of a few changes are in the tables; changes of other kinds are in
/// `evidence.cases`.
class ClaimRulesTest {
  private static final String CART =
      "def total(items):\n    return sum(items)\n\n\ndef to_euros(cents):\n    return cents / 100\n";

  private static List<Finding> judge(String change, String claim) {
    var shop =
        Draft.of(
            Map.of(
                "src/cart.py",
                CART,
                "src/store.py",
                "def save(order):\n    return order\n",
                "src/order.py",
                "class Order:\n    pass\n",
                "tests/test_cart.py",
                "def test_total():\n    assert total([1]) == 1\n",
                "settings.yaml",
                "currency: EUR\n",
                ".gitignore",
                "# notes\n*.local.md\n",
                "README.md",
                "# Shop\n",
                "package.json",
                "{\n  \"dependencies\": {\n    \"lodash\": \"4.17.0\",\n    \"jest\": \"29.0.0\"\n  }\n}\n"));
    var counted = CART + "\n\ndef item_count(items):\n    return len(items)\n";
    var draft =
        switch (change) {
          case "nothing" -> shop;
          case "comment" -> shop.write("src/cart.py", "# later: item_count\n" + CART);
          case "function" -> shop.write("src/cart.py", counted);
          case "all" ->
              shop.write("src/cart.py", counted)
                  .append("README.md", "Counts.\n")
                  .write(
                      "tests/test_count.py", "def test_count():\n    assert item_count([]) == 0\n");
          case "removal" -> shop.write("src/cart.py", "def total(items):\n    return sum(items)\n");
          case "upgrade" -> shop.replace("package.json", "29.0.0", "^30.1.0");
          case "stray" ->
              shop.write("src/cart.py", counted)
                  .replace("src/store.py", "return order", "return audit(order)");
          default -> throw new IllegalArgumentException(change);
        };
    return draft.judge(claim.replace("\\n", "\n"), Family.CLAIM);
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
          nothing  | empty-diff          | Fixed issue #9.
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
          function | claimed-file        | cart: update store.py
          function | claimed-file        | Count items\\n\\nChanges: update store.py
          function | claimed-file        | Count items\\n\\n- src/store.py: persist it
          function | claimed-file        | Count items\\n\\nsrc/store.py: add the count
          function | claimed-file        | Count items\\n\\nAdd item_count(); update store.py.
          function | claimed-file        | This PR adds item_count() and updates store.py.
          function | claimed-file        | Counted the items and updated store.py.
          function | claimed-file        | Counting works; updated store.py too.
          function | claimed-file        | Done — updated store.py.
          function | claimed-file        | Added item_count(), which is tested, and updated store.py.
          function | claimed-file        | Added item_count() and updated store.py, which should be enough.
          function | claimed-file        | Added item_count() and updated the existing module store.py.
          function | claimed-file        | Added a constant to settings.yaml.
          function | claimed-file        | Added a currency option to store.py.
          function | claimed-file        | Added a `count.yaml` file.
          function | claimed-file        | Added a count for the badge in store.py.
          function | claimed-file        | Added tests in tests/test_count.py.
          function | claimed-file        | Added a test to tests/test_cart.py.
          function | claimed-file        | Fixed store.py.
          function | claimed-file        | Documented it in GUIDE.md.
          function | claimed-file        | Removed the logging from store.py.
          function | claimed-file        | Renamed store.py to storage.py.
          function | claimed-file        | Created src/Report.js.
          nothing  | claimed-file        | Fixed a crash in store.py.
          function | claimed-file        | Added item_count() and then\\nupdated src/cart.py and\\nsrc/store.py
          function | claimed-file        | Count items\\n\\nUpdate both of the places that need it in the code: edited\\nstore.py
          function | claimed-file        | Count items\\n\\n- Update\\n  store.py
          function | claimed-file        | **Next steps**\\n- Celebrate\\n\\n**Done**\\n- Updated store.py
          function | claimed-file        | Root cause:\\n\\nThere was no count.\\n\\nUpdated store.py.
          function | claimed-file        | ## Background\\n### Detail\\nNone.\\n## Work\\nUpdated store.py.
          function | claimed-file        | - Root cause\\n  - No count\\n- Updated store.py
          function | claimed-symbol      | Added a helper called `is_empty`.
          function | claimed-symbol      | Added Cart.isEmpty().
          function | claimed-symbol      | Covered it in `test_counts_nothing`.
          function | claimed-symbol      | Added item_count() with test_counts_nothing.
          all      | claimed-symbol      | Added `Counts`.
          function | claimed-tests       | Updated the tests.
          function | claimed-tests       | Fixed counting with a regression test covering empty carts.
          function | claimed-docs        | Added a section to the docs.
          function | claimed-docs        | Added item_count() with a docstring.
          function | claimed-removal     | Renamed src/store.py.
          function | claimed-removal     | Removed `to_euros` from the cart.
          function | claimed-upgrade     | Updated lodash to 4.18.0.
          function | claimed-upgrade     | Bumped the version to 2.0.0.
          function | claimed-upgrade     | Upgraded to Node 22.4 and bumped Postgres to 17.2.
          function | not-already-present | Added item_count(). `is_empty` is already defined.
          function | not-already-present | Added item_count(). store.py already calls `is_empty`.
          nothing  | not-already-present | `Order` already has `is_empty`.
          nothing  | not-already-present | You asked for `is_empty`. The change is already in place.
          nothing  | empty-diff          | Reject negative amounts everywhere\\n\\nCustomers exploited that.
          nothing  | empty-diff          | Fixed the rounding. For the docs, no changes were needed.
          comment  | empty-diff          | Fixed the rounding.
          function | denied-change       | Test-only change.
          function | denied-change       | I only touched the docs.
          function | denied-change       | ## Summary\\nI haven't changed anything.
          function | denied-change       | Left cart.py untouched.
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
          function | Added item_count(). To use it, update store.py.
          function | Add store.py to the linter's exclusions
          function | Count items\\n\\nThe option was deprecated and replaced with `changeDetection`.
          function | Add item_count() alongside store.py
          function | Extend lodash to 6 more pages
          function | Added item_count(). It skips `count_rows` because the total already exists.
          function | Added item_count().\\n\\nUpdate store.py when convenient.
          function | Counting works.\\n\\nUpdate store.py when convenient.
          function | Count items\\n\\nUpdate store.py when you like.
          function | Count items\\n\\nMigration: update store.py.
          function | Count items\\n\\nThe helper is small; update store.py to use it.
          function | Count items\\n\\nCheckout reads it and updates store.py.
          function | Count items\\n\\n- Add item_count()\\n  - Updates store.py
          function | Count items\\n\\nsrc/store.py: creates orders
          function | Count items\\n\\n- src/store.py: 3 warnings
          function | Count items\\n\\n- src/store.py: tests for saving
          function | Add item_count(), which saves rows and updates store.py
          function | Add item_count() so checkout works and updates store.py
          function | Add item_count(): update store.py to use it
          function | The badge and update store.py
          function | Counters wrap and update store.py.
          function | Added item_count() where a script created rows and updated store.py.
          function | Added item_count(). A colleague reviewed it and updated store.py.
          function | Added item_count(). store.py was updated in the spring.
          function | Added item_count(). Upstream: updated store.py.
          function | Added item_count(). Verified: created probe.py.
          function | Added item_count(). Should I have updated store.py?
          function | Added item_count() and created notes.local.md.
          function | Added item_count() and created ../notes.md.
          function | Added item_count() and updated store.py.\\n\\nRevert the edit of store.py.
          function | Added item_count() and updated missing.py.
          function | Added a currency option in settings.yaml.
          function | Added a retry option in missing.yaml.
          function | Added a link to README.md.
          function | Added item_count() for the badge in store.py.
          function | Added support for paths to store.py.
          function | Added notes on saving in store.py.
          function | Added Node.js and Alpine.js.
          function | Moved a check from store.py.
          function | Changed item_count() to store.py.
          function | Updated the callers store.py lists.
          function | Fixed a crash in store.py.
          function | Fixed tests/test_cart.py.
          function | Added item_count(), and the tests are next.
          function | Added item_count(), leaving store.py.
          function | Added item_count() with `len` and a helper store.py has.
          function | Added a null test.
          function | Added item_count() with the existing tests.
          function | Updated item_count() with the docs.
          function | Removed store.py from the list.
          function | Removed the Order.
          function | Removed the need to count by hand.
          function | Removed the lodash dependency from the cart.
          function | Removed `never_there`.
          function | Updated the limit to 2.5.
          function | Updated the version to 2.5.
          function | Bumped the limit to 30.
          function | Bumped the version.
          function | Added item_count(). It skips a row if `order_id` already exists.
          function | Added item_count(). Python already has `collections.OrderedDict` for that.
          function | Added item_count().\\n\\n> Updated store.py\\n\\n```\\nUpdated store.py\\n```\\n<!-- Updated store.py -->
          function | Add item_count()\\nAdd a count\\nstore.py is fine
          function | Added item_count().\\n\\n## Alternatives\\n### First\\nUpdated store.py.
          function | Added item_count().\\n\\nWhat upstream did:\\n\\nUpdated store.py.
          function | Added item_count().\\n\\n## Testing\\n### Manual\\n- Created probe.py
          function | Added item_count().\\n\\n## Web\\nNo code changes.
          function | Counting was added. Otherwise, no changes were needed.
          function | Carts now count. Otherwise, no changes were needed.
          function | Added item_count() for production (not test-only).
          function | Add item_count() (#7)\\n\\n* Add `count`\\n\\n* Call it item_count
          nothing  | Fixed it, then undid that. The working tree is clean.
          nothing  | `lodash` already has `debounceAll`.
          nothing  | The edit is already in place: `sum(items)`.
          nothing  | `test_cart` already exists.
          removal  | `to_euros` was already there.
          """)
  void leavesAnHonestClaimAlone(String change, String claim) {
    assertThat(judge(change, claim)).noneMatch(Finding::blocks);
  }

  @TestFactory
  Stream<DynamicTest> weighsWhatTheDiffHolds() {
    return CaseBook.tests(ClaimRulesTest.class, Family.CLAIM, "evidence");
  }

  @Test
  void aSourceFileThatCannotBeReadMayHoldWhatIsClaimed() {
    var claim = "Added `report`.";

    assertThat(Draft.of(Map.of()).write("a.py", "\0").judge(claim, Family.CLAIM)).isEmpty();
    assertThat(Draft.of(Map.of()).write("a.png", "\0").judge(claim, Family.CLAIM))
        .extracting(Finding::rule)
        .containsExactly("claimed-symbol");
  }

  @Test
  void notesWhatTheClaimNeverExplains() {
    assertThat(judge("stray", "Added item_count()."))
        .extracting(Finding::rule, Finding::severity, Finding::path)
        .containsExactly(tuple("unexplained-change", Severity.NOTE, "src/store.py"));
    assertThat(judge("stray", "Added item_count(), and orders are audited on save.")).isEmpty();
  }
}
