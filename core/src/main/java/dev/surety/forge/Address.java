package dev.surety.forge;

import java.net.URL;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/// A server and a path on it, read from a remote's URL or from what a user typed.
///
/// @param scheme `http` or `https`; empty for SSH and for a bare host name, which do not say
/// @param authority the host, with its web port where that is known
record Address(String scheme, String authority, String path) {
  private static final Pattern URL =
      Pattern.compile(
          "([a-z+]+)://(?:[^/]*@)?([a-z0-9.-]+)(:\\d{1,5})?(/[^?#]*)?([?#].*)?",
          Pattern.CASE_INSENSITIVE);
  private static final Pattern SCP = Pattern.compile("(?:[^/@]+@)?([A-Za-z0-9.-]+):(?!//)(.+)");
  private static final Pattern REQUEST_PAGE =
      Pattern.compile("/(?:pulls?|(?:-/)?merge_requests)/\\d+(/.*)?$");

  /// Nothing for a folder on this machine.
  static Optional<Address> ofUrl(String url) {
    var full = URL.matcher(url.strip());
    if (full.matches()) {
      var scheme = full.group(1).toLowerCase(Locale.ROOT);
      boolean web = scheme.equals("http") || scheme.equals("https");
      var port = web && full.group(3) != null ? full.group(3) : "";
      return Optional.of(
          of(web ? scheme : "", full.group(2) + port, Objects.toString(full.group(4), "")));
    }
    var scp = SCP.matcher(url.strip());
    return scp.matches() ? Optional.of(of("", scp.group(1), scp.group(2))) : Optional.empty();
  }

  /// Reads `HOST[:PORT][/PATH]`, with or without a scheme.
  static Optional<Address> ofHost(String text) {
    return text.contains("://")
        ? ofUrl(text)
        : ofUrl("https://" + text).map(found -> new Address("", found.authority, found.path));
  }

  private static Address of(String scheme, String authority, String path) {
    var host =
        authority
            .toLowerCase(Locale.ROOT)
            .replaceFirst("^(?:ssh|altssh|www)\\.(?=git(?:hub|lab)\\.com$)", "");
    var bare = REQUEST_PAGE.matcher(path).replaceFirst("").replaceAll("^/+|(\\.git)?/*$", "");
    return new Address(scheme, host, bare);
  }

  String host() {
    return authority.replaceFirst(":\\d+$", "");
  }

  /// A side that came from SSH has no web port to compare.
  boolean isOn(Address server) {
    boolean portsKnown = !scheme.isEmpty() || authority.contains(":");
    return portsKnown ? authority.equals(server.authority) : host().equals(server.host());
  }

  Address withPath(String other) {
    return new Address(scheme, authority, other);
  }
}
