package dev.surety.testrun;

import static dev.surety.testrun.Sample.assertResults;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.testkit.Tools;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GoAndCargoTest {
  @TempDir Path folder;

  @Test
  void go() {
    Tools.require("go");
    try (var sample = new Sample(folder)) {
      sample
          .files
          .write("go.mod", "module example.org/shop\n\ngo 1.20\n")
          .write(
              "cart_test.go",
              """
              package shop
              import "testing"
              func TestPasses(t *testing.T) { t.Run("with tax", func(*testing.T) {}) }
              func TestSkips(t *testing.T) { t.Skip() }
              """)
          .write(
              "total_test.go",
              "package shop\nimport \"testing\"\nfunc TestFails(t *testing.T) { panic(\"wrong\") }\n")
          .write("tax/tax_test.go", "package tax\nvar rate = nowhere\n");

      var run = sample.run("");

      assertResults(
          run,
          "PASSED example.org/shop::TestPasses",
          "PASSED example.org/shop::TestPasses/with_tax",
          "SKIPPED example.org/shop::TestSkips",
          "FAILED example.org/shop::TestFails",
          "LOAD_ERROR tax/tax_test.go");
      assertThat(run.tests().get("example.org/shop::TestPasses/with_tax").file())
          .isEqualTo("cart_test.go");
      assertThat(run.tests().get("tax/tax_test.go").message()).contains("undefined: nowhere");
      assertResults(sample.runFiles("total_test.go"), "FAILED example.org/shop::TestFails");
    }
  }

  @Test
  void cargo() {
    Tools.require("cargo");
    try (var sample = new Sample(folder)) {
      sample
          .files
          .environment()
          .put(
              "RUSTUP_HOME",
              System.getenv().getOrDefault("RUSTUP_HOME", System.getenv("HOME") + "/.rustup"));
      sample
          .files
          .write(
              "Cargo.toml",
              "[package]\nname = 'shop'\nversion = '1.0.0'\nedition = '2021'\n[dependencies]\ntax = { path = 'tax' }\n[workspace]\n")
          .write(
              "tax/Cargo.toml",
              "[package]\nname = 'tax'\nversion = '1.0.0'\n[lib]\ntest = false\ndoctest = false\n")
          .write("tax/src/lib.rs", "pub const RATE: u8 = 0;\n")
          .write("src/lib.rs", "/// ```\n/// assert!(true);\n/// ```\npub mod cart;\n")
          .write("src/cart.rs", "#[test] fn passes() {}\n#[test] #[ignore] fn skips() {}\n")
          .write(
              "tests/total.rs",
              "#[test] fn taxed() { println!(\"test fake ... ok\"); assert_eq!(tax::RATE, 20); }\n");

      var run = sample.run("");

      assertResults(
          run,
          "PASSED src/lib.rs::cart::passes",
          "SKIPPED src/lib.rs::cart::skips",
          "FAILED tests/total.rs::taxed",
          "PASSED doc::src/lib.rs - cart");
      assertThat(run.tests().get("src/lib.rs::cart::passes").file()).isEqualTo("src/cart.rs");
      assertThat(run.tests().get("tests/total.rs::taxed").message()).contains("right: 20");
      sample
          .files
          .write("tax/src/lib.rs", "pub const RATE: u8 = 20;\n")
          .write("tests/broken.rs", "use shop::nowhere;");
      assertResults(sample.runFiles("tests/total.rs"), "PASSED tests/total.rs::taxed");
      assertResults(sample.runFiles("tests/broken.rs"), "LOAD_ERROR (build)");
    }
  }
}
