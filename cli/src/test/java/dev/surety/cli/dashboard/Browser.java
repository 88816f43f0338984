package dev.surety.cli.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Host;
import dev.surety.base.Json;
import dev.surety.process.Program;
import dev.surety.process.Running;
import dev.surety.testkit.Tools;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/// Headless Chromium, driven through WebDriver. It can resolve no name, so it stays on loopback.
public final class Browser implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final Pattern STARTED = Pattern.compile("started successfully on port (\\d+)");

  private final HttpClient client =
      HttpClient.newBuilder()
          .proxy(HttpClient.Builder.NO_PROXY)
          .version(HttpClient.Version.HTTP_1_1)
          .build();
  private final Running driver;
  private String session;

  /// `folder` takes the browser's profile.
  public Browser(Path folder) throws IOException {
    var chromium = Tools.require("chromium");
    var host = new Host(Map.of("PATH", Tools.path(), "HOME", folder.toString()), Clock.systemUTC());
    driver =
        Program.of(host, Tools.require("chromedriver").toString(), "--port=0")
            .withDeadline(Duration.ofMinutes(15))
            .start();
    var lines = new BufferedReader(new InputStreamReader(driver.stdout(), UTF_8)).lines();
    var port = lines.map(STARTED::matcher).filter(Matcher::find).findFirst().orElseThrow().group(1);
    session = "http://127.0.0.1:" + port + "/session";
    var flags =
        new ArrayList<>(
            List.of(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-dev-shm-usage",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--window-size=1280,900",
                "--user-data-dir=" + folder.resolve("profile")));
    if (System.getProperty("user.name").equals("root")) {
      flags.add("--no-sandbox");
    }
    var capabilities =
        Map.of(
            "goog:chromeOptions",
            Map.of("binary", chromium.toString(), "args", flags),
            "timeouts",
            Map.of("implicit", PATIENCE.toMillis()));
    session +=
        "/"
            + send("POST", "", Map.of("capabilities", Map.of("alwaysMatch", capabilities)))
                .path("sessionId")
                .asString();
  }

  public void open(String url) {
    send("POST", "/url", Map.of("url", url));
  }

  /// Waits until the page has a match for the XPath, and gives its place in the protocol.
  public String await(String xpath) {
    return "/element/"
        + send("POST", "/element", Map.of("using", "xpath", "value", xpath))
            .values()
            .iterator()
            .next()
            .asString();
  }

  public void click(String xpath) {
    send("POST", await(xpath) + "/click", Map.of());
  }

  /// Focuses the element and presses Enter after the text.
  public void enter(String xpath, String text) {
    send("POST", await(xpath) + "/value", Map.of("text", text + "\uE007"));
  }

  /// What a reader can see now: a closed fold's content is not in it.
  public String text() {
    return evaluate("document.body.innerText").asString();
  }

  public JsonNode evaluate(String expression) {
    return send(
        "POST", "/execute/sync", Map.of("script", "return " + expression, "args", List.of()));
  }

  public void emulatePhone() {
    var screen = Map.of("width", 375, "height", 700, "deviceScaleFactor", 1, "mobile", false);
    send(
        "POST",
        "/goog/cdp/execute",
        Map.of("cmd", "Emulation.setDeviceMetricsOverride", "params", screen));
  }

  @Override
  public void close() {
    try (driver;
        client) {
      send("DELETE", "", Map.of());
    }
  }

  private JsonNode send(String method, String path, Object body) {
    var request =
        HttpRequest.newBuilder(URI.create(session + path))
            .timeout(PATIENCE.multipliedBy(2))
            .method(method, HttpRequest.BodyPublishers.ofString(Json.write(body)))
            .build();
    var response = client.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
    assertThat(response.statusCode()).as("%s: %s", body, response.body()).isEqualTo(200);
    return Json.tree(response.body()).path("value");
  }
}
