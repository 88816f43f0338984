package dev.surety.forge;

import dev.surety.base.Host;
import dev.surety.base.UserError;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/// `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`, read as `gh` and `glab` read them.
final class Proxies {
  private Proxies() {}

  /// The proxy through which `target` is reached, with any user and password in it.
  static Optional<URI> serving(Host host, URI target) {
    var name = target.getHost().toLowerCase(Locale.ROOT);
    boolean secure = target.getScheme().equals("https");
    int port = target.getPort() >= 0 ? target.getPort() : secure ? 443 : 80;
    var exempt =
        Arrays.stream(
            variable(host, "NO_PROXY").orElse("").toLowerCase(Locale.ROOT).split("[,\\s]+", -1));
    if (name.equals("localhost")
        || inRange(name, "127.0.0.0/8")
        || exempt.anyMatch(entry -> exempts(entry, name, port))) {
      return Optional.empty();
    }
    var variable = secure ? "HTTPS_PROXY" : "HTTP_PROXY";
    return variable(host, variable).map(value -> parse(variable, value));
  }

  private static URI parse(String variable, String value) {
    var error =
        new UserError(
            variable + " does not name an HTTP proxy",
            "Write it as http://HOST:PORT, or list the forge in NO_PROXY.");
    try {
      var proxy = new URI(value.contains("://") ? value : "http://" + value);
      if (proxy.getHost() == null || !"http".equals(proxy.getScheme())) {
        throw error;
      }
      return proxy;
    } catch (URISyntaxException _) {
      // Its message would quote the password.
      throw error;
    }
  }

  private static boolean exempts(String entry, String name, int port) {
    var domain = entry.replaceFirst(":" + port + "$", "").replaceFirst("^\\*?\\.", "");
    return entry.equals("*")
        || inRange(name, entry)
        || (!domain.isEmpty() && (name.equals(domain) || name.endsWith("." + domain)));
  }

  private static boolean inRange(String name, String range) {
    var address = "\\d{1,3}(\\.\\d{1,3}){3}";
    if (!name.matches(address) || !range.matches(address + "/([12]?\\d|3[0-2])")) {
      return false;
    }
    var parts = range.split("/", -1);
    return (bits(name) ^ bits(parts[0])) >> (32 - Integer.parseInt(parts[1])) == 0;
  }

  private static long bits(String address) {
    return Arrays.stream(address.split("\\.", -1))
        .mapToLong(Long::parseLong)
        .reduce(0, (high, low) -> high << 8 | low);
  }

  private static Optional<String> variable(Host host, String name) {
    return host.variable(name).or(() -> host.variable(name.toLowerCase(Locale.ROOT)));
  }
}
