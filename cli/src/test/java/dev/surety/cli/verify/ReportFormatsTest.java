package dev.surety.cli.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Json;
import dev.surety.cli.Cli;
import dev.surety.testkit.TestRepository;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Every format keeps an author's text as text.
class ReportFormatsTest {
  private static final String PATH = "a, b:c `x` <i>%0A.py";
  private static final String HOSTILE = "\033[2J <img src=x> [link](javascript:1) {0} @everyone";

  @TempDir static Path folder;
  private static TestRepository repository;

  @BeforeAll
  static void undoHostileWork() {
    repository = new TestRepository(folder).write(PATH, "start()\n");
    repository.commit("Start", Duration.ofDays(60));
    repository
        .write(PATH, "start()\nguard('" + HOSTILE + " ```')\n")
        .commit(HOSTILE + "\r::warning::forged", Duration.ofDays(2));
    repository.write(PATH, "start()\n").commit("Tidy");
  }

  private static String report(String format) {
    return Cli.surety(repository, "verify", "--format", format).exits(2).out();
  }

  @Test
  void textCannotSteerTheTerminal() {
    assertThat(report("text")).doesNotContain("\033").contains("\\u001b[2J");
  }

  @Test
  void jsonHasTheAgreedFields() {
    var finding = Json.tree(report("json")).at("/findings/0");
    assertThat(finding.propertyNames())
        .contains("rule", "family", "severity", "path", "line", "message");
    assertThat(finding.get("path").asString()).isEqualTo(PATH);
    assertThat(finding.get("message").asString()).contains(HOSTILE);
  }

  @Test
  void sarifEncodesPathsAndMakesNoLinks() {
    var run = Json.tree(report("sarif")).at("/runs/0");
    var result = run.at("/results/0");
    assertThat(result.get("level").asString()).isEqualTo("error");
    assertThat(run.at("/tool/driver/rules").findValuesAsString("id"))
        .contains(result.get("ruleId").asString());
    assertThat(
            URI.create(result.at("/locations/0/physicalLocation/artifactLocation/uri").asString())
                .getPath())
        .isEqualTo(PATH);
    assertThat(result.at("/message/text").asString()).contains("\\[link\\]", "{{0}}");
  }

  @Test
  void markdownRendersNoMarkupOfTheAuthors() {
    var html =
        HtmlRenderer.builder().build().render(Parser.builder().build().parse(report("markdown")));
    assertThat(html).contains("&lt;img src=x&gt;").doesNotContain("<img", "<a ", "<i>");
    assertThat(html.replaceAll("(?s)<code.*?</code>", "")).doesNotContain("@everyone");
  }

  @Test
  void gitHubAnnotationsStayOneCommandEach() {
    var commands = report("github").lines().filter(line -> line.startsWith("::")).toList();
    assertThat(commands)
        .singleElement()
        .asString()
        .startsWith("::error file=a%2C b%3Ac `x` <i>%250A.py,line=1,title=Surety silent-revert::");
  }

  @Test
  void codeQualityHasWhatGitLabRequires() {
    var issue = Json.tree(report("gitlab")).get(0);
    assertThat(issue.propertyNames())
        .containsExactlyInAnyOrder(
            "description", "check_name", "fingerprint", "severity", "location");
    assertThat(issue.at("/location/path").asString()).isEqualTo(PATH);
    assertThat(issue.at("/location/lines/begin").asInt()).isEqualTo(1);
  }
}
