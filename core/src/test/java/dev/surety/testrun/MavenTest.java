package dev.surety.testrun;

import static dev.surety.testrun.Sample.assertResults;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MavenTest {
  @TempDir Path folder;

  @Test
  void aReactorIsSetUpThroughTheUsersMirrorAndRebuiltFromEachTree() throws Exception {
    Tools.require("mvn");
    var password = UUID.randomUUID().toString();
    var mirror = JvmSamples.mirror(password);
    try (var sample = new Sample(folder)) {
      sample.files.environment().put("MIRROR_PASSWORD", password);
      var settings =
          sample.writeInHome(
              ".m2/settings.xml",
              """
              <settings>
                <mirrors><mirror><id>own</id><mirrorOf>*</mirrorOf><url>%s</url></mirror></mirrors>
                <servers><server><id>own</id><username>clerk</username>
                  <password>${env.MIRROR_PASSWORD}</password></server></servers>
              </settings>
              """
                  .formatted(JvmSamples.address(mirror)));
      writeReactor(sample.files, settings);

      assertResults(
          sample.run(""),
          "FAILED shop/shop.CartTest#taxed",
          "SKIPPED shop/shop.CartTest#skips",
          "PASSED shop/shop.CartTest$Empty#passes",
          "PASSED shop/shop.SecretsTest#areHidden");
      mirror.stop(0);
      sample.files.write("tax/src/main/java/tax/Tax.java", JvmSamples.tax(20));
      assertResults(
          sample.runFiles("shop/src/test/java/shop/CartTest.java"),
          "PASSED shop/shop.CartTest#taxed",
          "SKIPPED shop/shop.CartTest#skips",
          "PASSED shop/shop.CartTest$Empty#passes");
      // With another manifest, this needs a set-up of its own, from what its base downloaded.
      var base = sample.commit();
      sample.files.replace("tax/pom.xml", "</project>", "<name>Tax</name></project>");
      sample.files.write(
          "shop/src/test/java/shop/BrokenTest.java", "class BrokenTest { Nowhere field; }");
      var broken = sample.runAgentsWork(base);
      assertResults(broken, "LOAD_ERROR shop");
      assertThat(broken.couldNotLoad("shop/src/test/java/shop/CartTest.java")).isTrue();
      assertThat(settings.resolveSibling("repository")).doesNotExist();
    } finally {
      mirror.stop(0);
    }
  }

  private static void writeReactor(TestRepository files, Path settings) throws IOException {
    var parent = "<groupId>example</groupId><artifactId>parent</artifactId><version>1</version>";
    var module =
        "<project><modelVersion>4.0.0</modelVersion><parent>" + parent + "</parent>%s</project>";
    // The mirror has the plugins in the versions that this project is built with.
    var plugins = new StringBuilder();
    Pattern.compile(
            "<artifactId>maven-(compiler|resources|surefire)-plugin</artifactId>\\s*<version>[^<]+</version>")
        .matcher(Files.readString(Path.of("../pom.xml")))
        .results()
        .forEach(plugin -> plugins.append("<plugin>").append(plugin.group()).append("</plugin>"));
    files
        .write(
            "pom.xml",
            """
            <project><modelVersion>4.0.0</modelVersion>%s<packaging>pom</packaging>
              <modules><module>tax</module><module>shop</module></modules>
              <properties><maven.compiler.release>17</maven.compiler.release></properties>
              <build><plugins>%s</plugins></build>
            </project>
            """
                .formatted(parent, plugins))
        .write("tax/pom.xml", module.formatted("<artifactId>tax</artifactId>"))
        .write("tax/src/main/java/tax/Tax.java", JvmSamples.tax(0))
        .write(
            "shop/pom.xml",
            module.formatted(
                """
                <artifactId>shop</artifactId><dependencies>
                  <dependency><groupId>example</groupId><artifactId>tax</artifactId><version>1</version></dependency>
                  <dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId>
                    <version>%s</version><scope>test</scope></dependency>
                </dependencies>
                """
                    .formatted(JvmSamples.JUNIT)))
        .write("shop/src/test/java/shop/CartTest.java", JvmSamples.CART_TEST)
        .write(
            "shop/src/test/java/shop/SecretsTest.java",
            """
            package shop;
            import org.junit.jupiter.api.*;
            class SecretsTest {
              @Test void areHidden() {
                Assertions.assertNull(System.getenv("MIRROR_PASSWORD"));
                Assertions.assertFalse(new java.io.File("%s").exists());
              }
            }
            """
                .formatted(settings));
  }
}
