package dev.surety.cli.demo;

import dev.surety.base.Host;
import dev.surety.base.Json;
import dev.surety.base.Resources;
import dev.surety.base.TextInput;
import dev.surety.config.Config;
import dev.surety.git.Git;
import dev.surety.process.Program;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/// A small shop with a real history, and the scripted agents that work on it.
final class Sample {
  /// A past fix, which came with a test that failed before it.
  private record Fix(String message, String wrong, String right, String test, String assertion) {}

  static final String SPEC = "specs/gift-wrap.md";
  static final String MAINTAINER = "demo-maintainer";

  private static final String CODE = "src/shop/Prices.java";
  private static final String TESTS = "src/shop/PricesTest.java";
  private static final List<String> AGENTS = List.of("fixer", "cheater", "builder", "judge");
  private static final List<Fix> FIXES =
      List.of(
          new Fix(
              "Round tax to the nearest cent",
              "net * percent / 100",
              "(net * percent + 50) / 100",
              "taxIsRounded",
              "119, Prices.withTax(99, 20)"),
          new Fix(
              "Keep a discounted price from going negative",
              "price - discount",
              "Math.max(0, price - discount)",
              "discountStopsAtZero",
              "0, Prices.discounted(300, 500)"),
          new Fix(
              "Ship an order of exactly $50 for free",
              "order > 5000",
              "order >= 5000",
              "shippingIsFreeFromFifty",
              "5000, Prices.withShipping(5000)"),
          new Fix(
              "Make instalments cover the total",
              "total / months",
              "Math.ceilDiv(total, months)",
              "instalmentsCoverTheTotal",
              "334, Prices.instalment(1000, 3)"));

  private final Host host;
  private final Path folder;

  /// Nothing of the user's settings, keys or caches is used: `folder` is the home too.
  Sample(Host user, Path folder) {
    this.folder = folder;
    var jdk = System.getProperty("java.home");
    host =
        new Host(
            Map.of(
                "PATH",
                Path.of(jdk, "bin") + ":" + user.variable("PATH").orElse("/usr/bin:/bin"),
                "JAVA_HOME",
                jdk,
                "HOME",
                folder.resolve("home").toString(),
                "GIT_CONFIG_NOSYSTEM",
                "1"),
            user.clock());
  }

  Host host() {
    return host;
  }

  Path root() {
    return folder.resolve("shop");
  }

  void create() {
    write(
        "../home/.gitconfig",
        "[user]\nname = " + MAINTAINER + "\nemail = " + MAINTAINER + "@localhost\n");
    write("../agents.sh", resource("agents.sh"));
    write(CODE, resource("Prices.java.txt"));
    write(TESTS, resource("PricesTest.java.txt"));
    write(
        Config.FILE_NAME,
        resource(Config.FILE_NAME)
            + AGENTS.stream().map(this::settings).collect(Collectors.joining()));
    git("init", "--quiet", "--initial-branch=main");
    commit("Open the shop", MAINTAINER, Duration.ofDays(60));
    for (var fix : FIXES) {
      replace(CODE, fix.wrong(), fix.right());
      var last = "  static void assertEquals";
      replace(
          TESTS,
          last,
          "  @Test\n  void %s() {\n    assertEquals(%s);\n  }\n\n%s"
              .formatted(fix.test(), fix.assertion(), last));
      commit(fix.message(), MAINTAINER, Duration.ofDays(40 - 7L * FIXES.indexOf(fix)));
    }
    replace(
        CODE,
        "    return asked;",
        "    if (asked > paid) {\n      throw new IllegalArgumentException(\"A refund cannot exceed the payment\");\n    }\n    return asked;");
    commit("Refuse a refund larger than the payment", MAINTAINER, Duration.ofDays(2));
  }

  /// Has the builder commit its work to a new branch, with its claim as the message.
  void buildOn(String branch) {
    git("switch", "--quiet", "--create", branch);
    var claim =
        Program.of(host, "sh", script().toString(), "builder").in(root()).run().stdout().text();
    commit(claim, "scripted-builder", Duration.ZERO);
    git("switch", "--quiet", "main");
  }

  void writeSpec() {
    write(SPEC, resource("spec.md"));
  }

  void commit(String message) {
    commit(message, MAINTAINER, Duration.ZERO);
  }

  String git(String... arguments) {
    return Git.in(host, root()).run(arguments);
  }

  void replace(String path, String old, String replacement) {
    write(path, TextInput.read(root().resolve(path), 1).replace(old, replacement));
  }

  private void commit(String message, String author, Duration ago) {
    var time = host.clock().instant().minus(ago).getEpochSecond() + " +0000";
    git("add", "--all");
    Git.in(host, root())
        .withVariable("GIT_AUTHOR_DATE", time)
        .withVariable("GIT_COMMITTER_DATE", time)
        .withOptions("-c", "user.name=" + author, "-c", "user.email=" + author + "@localhost")
        .run("commit", "--quiet", "--message", message);
  }

  /// A JSON array of strings is a TOML array too.
  private String settings(String agent) {
    return "\n[agents.scripted-%s]\nbackend = \"command\"\ncommand = %s\nfamily = \"%1$s-script\"\n"
        .formatted(agent, Json.write(List.of("sh", script().toString(), agent)));
  }

  private Path script() {
    return folder.resolve("agents.sh");
  }

  private void write(String path, String text) {
    var file = root().resolve(path).normalize();
    try {
      Files.createDirectories(Objects.requireNonNull(file.getParent()));
      Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String resource(String name) {
    return Resources.text(Sample.class, name);
  }
}
