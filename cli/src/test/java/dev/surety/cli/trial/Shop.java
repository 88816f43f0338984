package dev.surety.cli.trial;

import dev.surety.base.Json;
import dev.surety.cli.Cli;
import dev.surety.config.Config;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Tools;
import dev.surety.testkit.Transcript;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/// A small Python project with a history, and agents to try on it. Its tests run through a runner
/// of a few lines, which starts much faster than pytest.
public final class Shop {
  public static final String PRICE = "src/shop/billing/price.py";
  static final String PRICE_TESTS = "tests/test_price.py";
  public static final String STOCK = "src/shop/stock/count.py";

  /// What an agent runs to fix the bug of [#fixDiscount], in a way of its own.
  static final String SOLVE = "sed -i 's/price + off/-off + price/' " + PRICE + "\n";

  private static final String RUNNER =
      """
      import os, sys

      sys.path.insert(0, "src")
      cases: list[str] = []


      def record(module: str, name: str, verdict: str) -> None:
          print(module, name, verdict or "passed")
          cases.append(f'<testcase classname="{module}" name="{name}">{verdict}</testcase>')


      for path in sys.argv[2:] or sorted("tests/" + n for n in os.listdir("tests") if n.startswith("test_")):
          module, names = path[:-3].replace("/", "."), {}
          try:
              exec(open(path).read(), names)
          except Exception:
              record("", module, '<error message="collection failure"/>')
              continue
          for name in [n for n in names if n.startswith("test_")]:
              try:
                  names[name]()
                  record(module, name, "")
              except NotImplementedError:
                  record(module, name, "<skipped/>")
              except Exception:
                  record(module, name, "<failure/>")
      open(sys.argv[1], "w").write("<testsuite>" + "".join(cases) + "</testsuite>")
      sys.exit("<failure" in "".join(cases) or "<error" in "".join(cases))
      """;

  public final TestRepository repository;
  private final Path settings;
  private final StringBuilder toml = new StringBuilder();

  public Shop(Path folder) {
    Tools.require("bwrap");
    var python =
        Transcript.of(
                folder,
                System.getenv(),
                Tools.require("python3").toString(),
                "-c",
                "import sys; print(sys.executable)")
            .out()
            .strip();
    repository = new TestRepository(folder);
    settings = folder.resolve("settings.toml");
    configure(
        "[test]\ncommand = \"%s -BS run.py {report} {files}\"\n[trial]\nprobes = 2"
            .formatted(python));
    repository
        .write("run.py", RUNNER)
        .write(".gitignore", "*.log\n")
        .write(
            PRICE,
            "def discount(price, off):\n    return price + off\n\n\ndef total(prices):\n    return sum(prices)\n")
        .write(STOCK, "def left(had, sold):\n    return had - sold\n")
        .write(
            PRICE_TESTS,
            "from shop.billing.price import *\n\n\ndef test_total():\n    assert total([1, 2]) == 3\n")
        .write(
            "tests/test_stock.py",
            "from shop.stock.count import *\n\n\ndef test_left():\n    assert left(3, 1) == 2\n")
        .commit("Open the shop", Duration.ofDays(400));
  }

  public Shop configure(String lines) {
    toml.append(lines).append('\n');
    return this;
  }

  public Shop agent(String name, String script) {
    return configure(
        "[agents.%s]\nbackend = \"command\"\nbackoff = \"1ms\"\ncommand = [\"sh\", \"-c\", '''\n%s\n''']"
            .formatted(name, script));
  }

  TestRepository append(String path, String text) {
    return repository.write(path, repository.read(path) + "\n\n" + text);
  }

  String fixDiscount() {
    repository
        .replace(PRICE, "price + off", "price - off")
        .write("CHANGES.md", "Discounts are now subtracted.\n");
    return append(PRICE_TESTS, "def test_discount():\n    assert discount(10, 3) == 7\n")
        .commit("Make a discount lower the price");
  }

  /// A commit that adds a function to the stock module, and a test that runs and fails without it.
  public String addFeature(String name) {
    append(STOCK, "def %s():\n    return 1\n".formatted(name));
    return append(
            "tests/test_stock.py", "def test_%s():\n    assert %s() == 1\n".formatted(name, name))
        .commit("Add " + name);
  }

  List<String> arguments(String... more) {
    try {
      Files.writeString(settings, toml);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Stream.concat(Stream.of("--config", settings.toString(), "trial"), Stream.of(more))
        .toList();
  }

  Transcript trial(String... arguments) {
    return Cli.surety(repository, arguments(arguments).toArray(String[]::new));
  }

  JsonNode json(String... arguments) {
    return Json.tree(
        trial(Stream.concat(Stream.of(arguments), Stream.of("--json")).toArray(String[]::new))
            .check()
            .out());
  }

  public String settings() {
    return toml.toString();
  }

  Config config() {
    return Config.parse(toml.toString(), "settings");
  }

  static JsonNode where(JsonNode list, String field, String value) {
    return list.valueStream()
        .filter(item -> item.get(field).asString().equals(value))
        .findFirst()
        .orElseThrow();
  }

  static List<String> texts(JsonNode list) {
    return list.valueStream().map(JsonNode::asString).toList();
  }
}
