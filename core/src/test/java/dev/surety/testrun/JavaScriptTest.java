package dev.surety.testrun;

import static dev.surety.testrun.Sample.assertResults;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Json;
import dev.surety.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JavaScriptTest {
  private static final String CASES =
      """
      describe("cart", () => {
        it("passes", () => {});
        it("fails", () => { throw new Error("wrong total"); });
        it.skip("skips", () => {});
      });
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "jest --coverage --coverageDirectory out --bail|",
        "vitest --globals --bail 1 --reporter verbose|",
        "cross-env MODE=a c8 --all node --test test/|const { describe, it } = require('node:test');"
      })
  void keepsPassFailureSkipAndLoadErrorApart(String script, @Nullable String imports)
      throws IOException {
    try (var sample = installed(script)) {
      sample
          .files
          .write("test/cart.test.js", Objects.requireNonNullElse(imports, "") + CASES)
          .write("test/broken.test.js", "require('./nowhere');");

      var run = sample.run("");

      assertResults(
          run,
          "PASSED test/cart.test.js::cart > passes",
          "FAILED test/cart.test.js::cart > fails",
          "SKIPPED test/cart.test.js::cart > skips",
          "LOAD_ERROR test/broken.test.js");
      assertThat(run.tests().values().stream().map(TestResult::message).toList().toString())
          .contains("wrong total", "nowhere");
      assertResults(sample.runFiles("test/broken.test.js"), "LOAD_ERROR test/broken.test.js");
    }
  }

  @Test
  void mochaKeepsTheScriptsOptionsAndStopsAtALoadError() throws IOException {
    try (var sample =
        installed("mocha --require test/support/env --reporter spec --bail --check-leaks test/")) {
      sample
          .files
          .write("test/support/env.js", "process.env.PREPARED = 'yes';")
          .write("test/cart.js", "require('assert').equal(process.env.PREPARED, 'yes');" + CASES)
          .write("test/broken.js", "require('./nowhere');");

      var run = sample.run("");

      assertResults(run, "LOAD_ERROR (build)");
      assertThat(run.couldNotLoad("test/cart.js")).isTrue();
      assertResults(
          sample.runFiles("test/cart.js", "test/support/env.js"),
          "PASSED test/cart.js::cart passes",
          "FAILED test/cart.js::cart fails",
          "SKIPPED test/cart.js::cart skips");
    }
  }

  @Test
  void aPnpmWorkspaceRebuildsItsSiblingsFromEachTree() {
    Tools.require("pnpm");
    try (var sample = new Sample(folder)) {
      sample
          .files
          .write("package.json", "{\"private\": true, \"scripts\": {\"test\": \"pnpm -r test\"}}")
          .write(
              "pnpm-workspace.yaml",
              "packages:\n  - 'packages/*' # all\nonlyBuiltDependencies: []\n")
          .write(
              "packages/tax/package.json",
              """
              {"name": "tax", "version": "1.0.0", "main": "dist/index.js",
               "scripts": {"build": "mkdir -p dist && cp src/index.js dist/"}}
              """)
          .write("packages/tax/src/index.js", "exports.rate = 0;")
          .write(
              "packages/shop/package.json",
              """
              {"name": "shop", "dependencies": {"tax": "workspace:*"}, "scripts": {"test": "node --test"}}
              """)
          .write(
              "packages/shop/tax.test.js",
              """
              const { test } = require("node:test");
              test("rate", () => require("assert").equal(require("tax").rate, 20));
              test("fails", () => { throw new Error(); });
              test.skip("skips");
              """)
          .write("packages/shop/broken.test.js", "syntax error");
      var id = "packages/shop/tax.test.js::";

      assertResults(
          sample.run(""),
          "FAILED " + id + "rate",
          "FAILED " + id + "fails",
          "SKIPPED " + id + "skips",
          "LOAD_ERROR packages/shop/broken.test.js");
      sample.files.write("packages/tax/src/index.js", "exports.rate = 20;");
      assertResults(
          sample.runFiles("packages/shop/tax.test.js"),
          "PASSED " + id + "rate",
          "FAILED " + id + "fails",
          "SKIPPED " + id + "skips");
      assertThat(new RunnerCache(sample.host()).setups()).hasSize(1);
    }
  }

  /// A package whose checkout has its runners installed.
  private Sample installed(String script) throws IOException {
    var packages = Tools.requireInstalled("javascript/node_modules");
    var sample = new Sample(folder);
    sample.files.write(
        "package.json",
        Json.write(Map.of("scripts", Map.of("test", "npm run unit", "unit", script))));
    Files.createSymbolicLink(sample.files.root().resolve("node_modules"), packages);
    return sample;
  }
}
