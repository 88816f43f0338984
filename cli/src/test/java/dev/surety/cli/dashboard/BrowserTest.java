package dev.surety.cli.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.cli.work.Team;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BrowserTest {
  @TempDir Path folder;

  /// Markup that would leave a mark if a browser ever took it for markup.
  private static String hostile(String place) {
    return "\"><img id=" + place + " src=x onerror=document.title=0>";
  }

  @Test
  void theBoardFollowsTicketsAndARunningAgentsLog() throws Exception {
    var team = new Team(folder, "");
    try (var served = new Served(team.repository);
        var browser = new Browser(folder)) {
      browser.open(served.url() + "board.html");
      assertThat(browser.text()).contains("There are no tickets yet");
      browser.evaluate("window.sameDocument = true");

      var id = team.ticket("Paint the door", "do: echo 'Mixing the paint'; sleep 600");
      browser.await("//section[@data-status='open']//a[.='Paint the door']");
      browser.evaluate("document.querySelector('.card a').focus()");
      var work = Thread.ofPlatform().start(() -> team.surety("work"));
      try {
        browser.await("//section[@data-status='in_progress']//a[.='Paint the door']");
        browser.await("//pre[contains(., 'Mixing the paint')]");
        assertThat(team.surety("status").out()).contains("Running: 1", id);
      } finally {
        work.interrupt();
        work.join();
      }
      assertThat(browser.evaluate("window.sameDocument").asBoolean()).isTrue();
      assertThat(browser.evaluate("document.activeElement.textContent").asString())
          .isEqualTo("Paint the door");

      browser.enter("//input[@name='q']", "window");
      browser.await("//p[contains(., 'No ticket matches')]");
    }
  }

  @Test
  void hostileTextStaysText() throws Exception {
    var team = new Team(folder, "");
    var script =
        "do: echo one > '%s'; echo '</pre>%s' >&2; echo '</pre><script>document.title=0</script>%s'"
            .formatted(hostile("path"), hostile("log"), hostile("claim"));
    var id = team.ticket("</title>" + hostile("title"), script);
    team.work();
    var run = team.attempts(id).getFirst().work().run();
    try (var served = new Served(team.repository);
        var browser = new Browser(folder)) {
      var pages =
          Map.of(
              "board.html?q=" + URLEncoder.encode(hostile("title"), UTF_8), List.of("title"),
              "ticket-" + id + ".html", List.of("title"),
              "attempt-" + id + ".1.html", List.of("title", "claim", "path"),
              "run-" + run + ".html", List.of("claim", "log"));
      browser.emulatePhone();
      pages.forEach((page, places) -> {
        browser.open(served.url() + page);
        assertThat(browser.text()).contains(places.stream().map(BrowserTest::hostile).toList());
        assertThat(browser.evaluate("document.querySelectorAll('img, main script').length").asInt())
            .isZero();
        assertThat(browser.evaluate("document.title").asString()).endsWith("Surety");
        assertThat(browser.evaluate("document.documentElement.scrollWidth").asInt())
            .as(page)
            .isLessThanOrEqualTo(375);
      });

      // Were escaping to fail, the policy would still refuse the script.
      browser.evaluate(
          "document.addEventListener('securitypolicyviolation', () => document.body.id = 'refused')");
      browser.evaluate(
          "document.body.insertAdjacentHTML('beforeend', '<button id=b onclick=document.title=0>b</button>')");
      browser.click("//button[@id='b']");
      browser.await("//body[@id='refused']");
      assertThat(browser.evaluate("document.title").asString()).endsWith("Surety");
    }
  }
}
