package dev.surety.forge;

import java.net.URI;
import java.util.Locale;

/// A repository on a forge.
///
/// @param server the root of its web pages, with no slash at the end
/// @param path `owner/name`, or on GitLab any depth of groups
public record Project(ForgeKind kind, URI server, String path) {
  /// The same for every clone, whichever protocol it uses.
  public String id() {
    return (server.getHost() + "/" + path).toLowerCase(Locale.ROOT);
  }

  public String url() {
    return server + "/" + path;
  }

  /// The ref under which the forge publishes a request's head, a fork's too.
  public String headRef(int number) {
    return (kind == ForgeKind.GITLAB ? "refs/merge-requests/" : "refs/pull/") + number + "/head";
  }

  /// The root of the REST API.
  public String api() {
    return switch (kind) {
      case GITHUB ->
          isHostedByGitHub()
              ? server.getScheme() + "://api." + server.getAuthority()
              : server + "/api/v3";
      case GITLAB -> server + "/api/v4";
      case GITEA -> server + "/api/v1";
    };
  }

  /// False for GitHub Enterprise Server. `github.localhost` is the name that `gh` gives a local
  /// copy.
  boolean isHostedByGitHub() {
    var host = server.getHost();
    return host.equals("github.com")
        || host.equals("github.localhost")
        || host.endsWith(".ghe.com");
  }
}
