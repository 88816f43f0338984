package dev.surety.testrun;

import static dev.surety.testrun.Sample.assertResults;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.testkit.Tools;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GradleTest {
  @TempDir Path folder;

  @Test
  void isSetUpWithTheUsersPropertiesAndKeepsEachOutcomeApart() throws Exception {
    Tools.require("gradle");
    var password = UUID.randomUUID().toString();
    var mirror = JvmSamples.mirror(password);
    try (var sample = new Sample(folder)) {
      sample.writeInHome(".gradle/gradle.properties", "mirrorPassword=" + password);
      sample
          .files
          .write("settings.gradle", "rootProject.name = 'all'\ninclude 'shop', 'till'\n")
          .write(
              "gradle.properties", "org.gradle.jvmargs=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC\n")
          .write(
              "build.gradle",
              """
              subprojects {
                apply plugin: 'java'
                repositories { maven {
                  url = '%s'
                  allowInsecureProtocol = true
                  metadataSources { mavenPom(); ignoreGradleMetadataRedirection() }
                  credentials { username = 'clerk'; password = findProperty('mirrorPassword') ?: 'hidden' }
                } }
                dependencies {
                  testImplementation 'org.junit.jupiter:junit-jupiter:%2$s'
                  testRuntimeOnly 'org.junit.platform:junit-platform-launcher:%2$s'
                }
                test { useJUnitPlatform() }
              }
              """
                  .formatted(JvmSamples.address(mirror), JvmSamples.JUNIT))
          .write("shop/src/main/java/tax/Tax.java", JvmSamples.tax(0))
          .write("shop/src/test/java/shop/CartTest.java", JvmSamples.CART_TEST)
          .write(
              "shop/src/test/java/shop/OtherTest.java",
              "package shop; class OtherTest { @org.junit.jupiter.api.Test void other() {} }")
          .write("till/src/test/java/BrokenTest.java", "class BrokenTest { Nowhere field; }");

      assertResults(
          sample.runFiles(
              "shop/src/test/java/shop/CartTest.java", "till/src/test/java/BrokenTest.java"),
          "FAILED shop/shop.CartTest#taxed()",
          "SKIPPED shop/shop.CartTest#skips()",
          "PASSED shop/shop.CartTest$Empty#passes()",
          "LOAD_ERROR till");
      assertThat(
              sample
                  .files
                  .run(Map.of(), "grep", "-Rl", password, sample.host().cache().toString())
                  .out())
          .isEmpty();
    } finally {
      mirror.stop(0);
    }
  }
}
