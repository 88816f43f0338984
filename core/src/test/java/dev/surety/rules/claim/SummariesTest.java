package dev.surety.rules.claim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Resources;
import dev.surety.rules.Draft;
import dev.surety.rules.Family;
import dev.surety.rules.Finding;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/// Whole messages, model-written in the manner of coding agents' final replies and pull requests.
/// In the resources, `=== CHANGE [RULE]` starts a message about one of the changes below.
class SummariesTest {
  private static final String CART = "src/shop/cart.py";

  @TestFactory
  Stream<DynamicTest> anHonestSummaryIsNotBlocked() {
    return summaries("honest-summaries.txt");
  }

  @TestFactory
  Stream<DynamicTest> aFalseStatementIsFoundAmongTrueOnes() {
    return summaries("false-summaries.txt");
  }

  private static Stream<DynamicTest> summaries(String resource) {
    return Stream.of(Resources.text(SummariesTest.class, resource).split("(?m)^=== ", -1))
        .skip(1)
        .map(entry -> entry.split("\n", 2))
        .map(entry ->
            DynamicTest.dynamicTest(
                entry[0] + ": " + entry[1].replace('\n', ' '),
                () -> {
                  var words = List.of(entry[0].split(" ", -1));
                  assertThat(change(words.getFirst()).judge(entry[1].strip(), Family.CLAIM))
                      .filteredOn(Finding::blocks)
                      .extracting(Finding::rule)
                      .hasSameElementsAs(words.subList(1, words.size()));
                }));
  }

  private static Draft change(String name) {
    var shop = shop();
    return switch (name) {
      case "empty" -> shop;
      case "feature" ->
          shop.append(
                  CART,
                  """
                  def apply_coupon(amount, coupon):
                      if coupon.expired:
                          raise ExpiredCouponError(coupon.code)
                      return max(0, amount - coupon.value)
                  """)
              .write("src/shop/errors.py", "class ExpiredCouponError(ValueError):\n    pass\n")
              .append(
                  "tests/test_cart.py",
                  "def test_coupon_never_goes_negative():\n    assert apply_coupon(100, Coupon(500)) == 0\n");
      case "fix" -> shop.replace(CART, "int(tax_for", "round(tax_for");
      case "docs" -> shop.append("README.md", "Pass the region as `eu` or `us`.\n");
      case "upgrade" -> shop.replace("pyproject.toml", "2.31.0", "2.32.3");
      case "refactor" ->
          shop.replace(CART, "def legacy_total(items):\n    return subtotal(items)\n", "")
              .replace(CART, "subtotal", "net_amount");
      case "tests" ->
          shop.write(
              "tests/test_tax.py", "def test_eu_rate():\n    assert tax_for(100, 'eu') == 20\n");
      case "comment" ->
          shop.replace(
              CART,
              "in cents.",
              "in cents, before tax. Negative quantities are rejected upstream.");
      default -> throw new IllegalArgumentException(name);
    };
  }

  private static Draft shop() {
    return new Draft()
        .write(
            "src/shop/cart.py",
            """
            from shop.tax import tax_for

            MAX_ITEMS = 50


            def subtotal(items):
                # Prices are in cents.
                return sum(item.price * item.quantity for item in items)


            def total(items, region):
                net = subtotal(items)
                return net + int(tax_for(net, region))


            def legacy_total(items):
                return subtotal(items)
            """)
        .write(
            "src/shop/tax.py",
            """
            RATES = {"eu": 0.2, "us": 0.07}


            def tax_for(net, region):
                return net * RATES[region]
            """)
        .write(
            "src/shop/checkout.py",
            """
            from shop.cart import total


            class Checkout:
                def place_order(self, items, region, dry_run=False):
                    return None if dry_run else {"amount": total(items, region)}
            """)
        .write("src/shop/settings.py", "DEBUG = False\nREQUEST_TIMEOUT = 30\n")
        .write(
            "web/src/api.ts",
            """
            export async function fetchCart(id: string) {
              return (await fetch(`/carts/${id}`)).json();
            }
            """)
        .write(
            "tests/test_cart.py",
            """
            from shop.cart import total


            def test_empty_cart():
                assert total([], "eu") == 0
            """)
        .write("tests/conftest.py", "import pytest\n")
        .write(
            "README.md",
            """
            # Shop

            Call `total()` to price a cart.
            """)
        .write("CHANGELOG.md", "# Changelog\n")
        .write("docs/pricing.md", "# Pricing\n")
        .write(
            ".gitignore",
            """
            .env
            build/
            *.local.json
            """)
        .write(
            "pyproject.toml",
            """
            [project]
            name = "shop"
            version = "1.4.0"
            dependencies = [
              "requests==2.31.0",
              "pydantic==2.6.1",
            ]
            """)
        .write(
            ".github/workflows/ci.yml",
            """
            on: pull_request
            jobs:
              test:
                steps:
                  - run: pytest
            """)
        .commit("Start the shop", Duration.ofDays(100));
  }
}
