package dev.surety.forge;

import dev.surety.base.Host;
import dev.surety.base.Secrets;
import dev.surety.base.UserError;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Works out which repository on which forge is meant.
final class Locator {
  /// A server that the environment names.
  private record Server(Optional<ForgeKind> kind, Address address) {}

  private static final Pattern PATH =
      Pattern.compile("(?!.*(^|/)\\.\\.?(/|$))[\\w.+-]+(/[\\w.+-]+)+");

  private final Host host;
  private final Remotes remotes;
  private final Optional<ForgeKind> kind;
  private final List<Server> declared = new ArrayList<>();

  Locator(Host host, Remotes remotes, Optional<ForgeKind> implied) {
    this.host = host;
    this.remotes = remotes;
    kind =
        implied.or(() ->
            remotes
                .setting("forge")
                .map(word ->
                    ForgeKind.suggestedBy(word)
                        .orElseThrow(() ->
                            new UserError(
                                "Unknown kind of forge: " + word,
                                "Set surety.forge or SURETY_FORGE to github, gitlab, gitea or forgejo."))));
    remotes
        .setting("server")
        .flatMap(Address::ofHost)
        .ifPresent(address -> declared.add(new Server(kind, address)));
    declare(ForgeKind.GITHUB, "GH_HOST");
    declare(ForgeKind.GITLAB, "GITLAB_HOST", "GITLAB_URI", "GL_HOST", "CI_SERVER_URL");
    declare(ForgeKind.GITEA, "GITEA_SERVER_URL", "FORGEJO_SERVER_URL");
    // Gitea's runners imitate GitHub's variables.
    boolean imitated =
        host.variable("GITEA_ACTIONS").or(() -> host.variable("FORGEJO_ACTIONS")).isPresent();
    declare(imitated ? ForgeKind.GITEA : ForgeKind.GITHUB, "GITHUB_SERVER_URL");
  }

  private void declare(ForgeKind owner, String... variables) {
    if (kind.orElse(owner) == owner) {
      for (var variable : variables) {
        host.variable(variable)
            .flatMap(Address::ofHost)
            .ifPresent(address -> declared.add(new Server(Optional.of(owner), address)));
      }
    }
  }

  Project locate(Optional<String> named) {
    var known = remotes.addresses();
    var variable = kind.orElse(null) == ForgeKind.GITLAB ? "GITLAB_REPO" : "GH_REPO";
    var address =
        named
            .or(() -> host.variable(variable))
            .map(name -> resolve(name, known))
            .or(() -> known.stream().filter(remote -> serverOf(remote).isPresent()).findFirst())
            .or(() -> known.stream().findFirst())
            .or(() ->
                host.variable("GITHUB_REPOSITORY")
                    .or(() -> host.variable("CI_PROJECT_PATH"))
                    .map(name -> resolve(name, known)))
            .orElseThrow(() ->
                new UserError(
                    "No remote of this repository is on a forge",
                    "Add one with `git remote add`, or pass --repo HOST/OWNER/NAME."));
    var server = serverOf(address);
    var root = server.map(Server::address).orElse(address.withPath(""));
    // A link that says http must not send the token in the clear to a server that is known by
    // https.
    var scheme =
        Stream.of(
                server.map(Server::address).stream(),
                known.stream().filter(remote -> remote.isOn(root)),
                Stream.of(address))
            .flatMap(found -> found)
            .map(Address::scheme)
            .filter(found ->
                !found.isEmpty()
                    && !root.host()
                        .matches("github\\.com|gitlab\\.com|codeberg\\.org|.*\\.ghe\\.com"))
            .findFirst()
            .orElse(root.host().equals("github.localhost") ? "http" : "https");
    var prefix = root.path().isEmpty() ? "" : root.path() + "/";
    var path =
        address.path().startsWith(prefix)
            ? address.path().substring(prefix.length())
            : address.path();
    var url =
        URI.create((scheme + "://" + root.authority() + "/" + root.path()).replaceFirst("/$", ""));
    if (!PATH.matcher(path).matches() || url.getHost() == null) {
      throw notARepository(address.authority() + "/" + path);
    }
    var found =
        kind.or(() -> server.flatMap(Server::kind))
            .or(() -> ForgeKind.suggestedBy(root.host()))
            .orElseGet(() -> probe(url, path));
    return new Project(found, url, path);
  }

  private Optional<Server> serverOf(Address address) {
    return declared.stream().filter(server -> address.isOn(server.address())).findFirst();
  }

  private Address resolve(String name, List<Address> known) {
    if (name.contains("://") || name.contains("@")) {
      return Address.ofUrl(name).orElseThrow(() -> notARepository(name));
    }
    var parts = name.split("/", -1);
    if (parts.length > 2
        && (parts[0].contains(".") || parts[0].contains(":") || parts[0].equals("localhost"))) {
      return Address.ofHost(name).orElseThrow(() -> notARepository(name));
    }
    var usual =
        new Address(
            "https", kind.orElse(null) == ForgeKind.GITLAB ? "gitlab.com" : "github.com", "");
    var same = known.stream().filter(remote -> remote.path().equalsIgnoreCase(name));
    // gh and glab obey their host variable over any remote, so a guard that names the tool must
    // too.
    var variables = declared.stream().map(Server::address);
    var ranked = kind.isPresent() ? Stream.concat(variables, same) : Stream.concat(same, variables);
    return Stream.concat(ranked, known.stream()).findFirst().orElse(usual).withPath(name);
  }

  /// Asks an unknown server, without a token, which API it has.
  private ForgeKind probe(URI server, String path) {
    var http = new Http(host, server);
    var pages =
        Map.of(
            ForgeKind.GITEA, "/version", ForgeKind.GITLAB, "/version", ForgeKind.GITHUB, "/meta");
    for (var candidate : List.of(ForgeKind.GITEA, ForgeKind.GITLAB, ForgeKind.GITHUB)) {
      var url = URI.create(new Project(candidate, server, path).api() + pages.get(candidate));
      var reply = http.exchange("GET", url, Map.of(), "", http.timeout());
      if (Set.of(200, 401, 403).contains(reply.statusCode()) && reply.body().startsWith("{")) {
        return reply.headers().firstValue("x-github-request-id").isPresent()
            ? ForgeKind.GITHUB
            : candidate;
      }
    }
    throw new UserError(
        "Cannot tell what kind of forge " + server + " is",
        "Run `git config surety.forge KIND`, with github, gitlab or gitea.");
  }

  private static UserError notARepository(String name) {
    return new UserError(
        Secrets.redact(name) + " does not name a repository",
        "Write OWNER/NAME, HOST/OWNER/NAME or its URL.");
  }
}
