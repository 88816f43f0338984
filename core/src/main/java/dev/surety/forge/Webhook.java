package dev.surety.forge;

import dev.surety.base.Host;
import dev.surety.base.UserError;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;

/// Posts JSON to a URL, through the same proxies and certificates as a forge's API.
public final class Webhook {
  private Webhook() {}

  /// The URL is a credential, so no message holds more of it than its host.
  public static void post(Host host, String url, String json) {
    URI target;
    try {
      target = new URI(url);
    } catch (URISyntaxException _) {
      throw notAUrl();
    }
    if (target.getHost() == null || !url.matches("https?://.*")) {
      throw notAUrl();
    }
    var http = new Http(host, target);
    int status = http.exchange("POST", target, Map.of(), json, http.timeout()).statusCode();
    if (status / 100 != 2) {
      throw new UserError(target.getHost() + " answered " + status, "Check notify.webhook.");
    }
  }

  private static UserError notAUrl() {
    return new UserError(
        "The webhook is not an http or https URL",
        "Correct notify.webhook, or set the variable that it names.");
  }
}
