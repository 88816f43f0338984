package dev.surety.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Json;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Tools;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// The built archive and its launcher, as a user meets them.
class LauncherIT {
  @TempDir static Path folder;
  private static Path installed;
  private static TestRepository repository;

  @BeforeAll
  static void unpack() throws IOException {
    repository = new TestRepository(folder).write("café.py", "A = 1\n");
    repository.commit("Start");
    try (var archives =
        Files.newDirectoryStream(Path.of(System.getProperty("surety.built")), "surety-*.tar.gz")) {
      installed = Files.createDirectory(folder.resolve("my tools"));
      repository
          .run(
              Map.of(),
              "tar",
              "-xzf",
              archives.iterator().next().toString(),
              "-C",
              installed.toString(),
              "--strip-components=1")
          .check();
    }
    Files.createSymbolicLink(folder.resolve("surety"), Path.of("my tools/bin/surety"));
    repository.environment().put("JAVA_HOME", System.getProperty("java.home"));
  }

  /// The jar holds only parts of some libraries, while every other test runs with all of them.
  @Test
  void theJarHoldsEveryClassThatOurCodeNames() {
    var listing = new StringWriter();
    var out = new PrintWriter(listing, true);
    var jar = installed.resolve("lib/surety.jar").toString();
    ToolProvider.findFirst("jdeps")
        .orElseThrow()
        .run(
            out,
            out,
            "--multi-release",
            "base",
            "-verbose:class",
            "-include",
            "dev\\.surety\\..*",
            jar);

    assertThat(listing.toString()).contains("dev.surety.cli.Main");
    assertThat(listing.toString().lines())
        .filteredOn(line -> line.startsWith(" ") && line.endsWith("not found"))
        .allMatch(line -> line.matches(".*-> (dev\\.surety\\.cluster|org\\.jspecify)\\..*"));
  }

  @Test
  void runsThroughALinkWithOnlyResultsOnStandardOutput() throws IOException {
    var hostile = Map.of("LC_ALL", "C", "JAVA_TOOL_OPTIONS", "-XX:+UseG1GC");
    var first =
        repository.run(hostile, "../surety", "verify", "--json", "--scope", "thé/**").exits(2);
    assertThat(Json.tree(first.out()).at("/findings/0/message").asString()).contains("thé/**");
    var second =
        repository.run(hostile, "../surety", "verify", "--json", "--scope", "thé/**").exits(2);
    assertThat(second.out()).isEqualTo(first.out());
    assertThat(second.err()).isEmpty();

    List<Path> caches;
    try (var files = Files.walk(installed)) {
      caches = files.filter(file -> file.toString().endsWith(".aot")).toList();
    }
    assertThat(caches)
        .isNotEmpty()
        .allMatch(cache -> cache.toString().contains(Runtime.version().toString()));
    for (var cache : caches) {
      Files.delete(cache);
      Files.writeString(cache, "damaged");
    }
    assertThat(
            repository
                .run(hostile, "../surety", "verify", "--json", "--scope", "thé/**")
                .exits(2)
                .out())
        .isEqualTo(first.out());
  }

  @Test
  void aWrongJdkGetsOneLineWithTheFix() {
    var run =
        repository
            .run(Map.of("SURETY_JAVA_HOME", folder.toString()), "../surety", "verify")
            .exits(1);
    assertThat(run.err()).hasLineCount(1).contains("JDK 25");
  }

  @Test
  void aCheckoutIsBuiltOnFirstUseAndAgainWhenASourceGoes() throws IOException {
    var checkout =
        new TestRepository(folder.resolve("checkout"))
            .write("pom.xml", "")
            .write("cli/pom.xml", "")
            .write("cli/src/main/A.java", "");
    var source = Path.of("..").toAbsolutePath();
    checkout
        .run(
            Map.of(),
            "cp",
            "-R",
            source + "/bin",
            source + "/lib",
            source + "/templates",
            source + "/skills",
            ".")
        .check();
    // Only the launcher's decisions are under test, so this Maven hands over the jar it built.
    checkout.write(
        "tools/mvn",
        "#!/bin/sh\n[ $2 != --version ] || exec echo Apache Maven ${VERSION:-3.10.3}\necho noise; echo built >>../builds; mkdir -p cli/target; [ -f cli/target/surety.jar ] || cp \"$JAR\" cli/target/\n");
    checkout.root().resolve("tools/mvn").toFile().setExecutable(true);
    var variables =
        Map.of(
            "PATH",
            checkout.root() + "/tools:" + Tools.path(),
            "JAVA_HOME",
            System.getProperty("java.home"),
            "JAR",
            installed + "/lib/surety.jar");
    var tooOld = new HashMap<>(variables);
    tooOld.put("VERSION", "3.9.11");
    assertThat(checkout.run(tooOld, "bin/surety", "--version").exits(1).err())
        .hasLineCount(1)
        .contains("Maven 3.10, not 3.9.11: install it");

    for (int run = 0; run < 2; run++) {
      assertThat(checkout.run(variables, "bin/surety", "--version").check().out())
          .matches("surety \\d.*\n");
    }
    assertThat(checkout.read("../builds")).hasLineCount(1);
    Files.delete(checkout.root().resolve("cli/src/main/A.java"));
    checkout.run(variables, "bin/surety", "--version").check();
    assertThat(checkout.read("../builds")).hasLineCount(2);
  }
}
