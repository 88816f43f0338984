package dev.surety.forge;

import dev.surety.git.Git;
import dev.surety.git.Repository;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/// A clone's remotes, in the order in which `gh` prefers them.
public final class Remotes {
  private static final List<String> PREFERRED = List.of("origin", "gitlab", "github", "upstream");

  private final Repository repository;
  private final Map<String, String> settings = new LinkedHashMap<>();

  private Remotes(Repository repository) {
    this.repository = repository;
  }

  public static Remotes of(Repository repository) {
    var remotes = new Remotes(repository);
    var keys = "^(remote\\..*\\.(url|gh-resolved|glab-resolved)|surety\\.(forge|server))$";
    for (var row :
        Git.fields(repository.git().ask("config", "-z", "--get-regexp", keys).orElse(""))) {
      var pair = row.split("\n", 2);
      remotes.settings.putIfAbsent(pair[0], pair.length > 1 ? pair[1] : "");
    }
    return remotes;
  }

  /// The remote that holds the project, or else the most preferred one, which may be a mirror.
  public Optional<String> holding(Project project) {
    var path = "/" + project.path().toLowerCase(Locale.ROOT);
    return names().stream()
        .filter(name ->
            address(name)
                .filter(found -> ("/" + found.path().toLowerCase(Locale.ROOT)).endsWith(path))
                .isPresent())
        .findFirst()
        .or(() -> names().stream().findFirst());
  }

  List<Address> addresses() {
    return names().stream().flatMap(name -> address(name).stream()).toList();
  }

  /// A key of git's own configuration. These are not in `surety.toml`, where a change could send
  /// the token elsewhere.
  Optional<String> setting(String name) {
    return repository
        .host()
        .variable("SURETY_" + name.toUpperCase(Locale.ROOT))
        .or(() -> Optional.ofNullable(settings.get("surety." + name)));
  }

  /// The branch that most requests aim at, as far as the clone knows.
  String likelyBase(Project project) {
    var prefix = "refs/remotes/" + holding(project).orElse("origin") + "/";
    var format = "--format=%(if)%(symref)%(then)%(symref)%(else)%(refname)%(end)";
    return repository
        .git()
        .run("for-each-ref", format, prefix + "HEAD", prefix + "main", prefix + "master")
        .lines()
        .filter(ref -> ref.startsWith(prefix))
        .findFirst()
        .map(ref -> ref.substring(prefix.length()))
        .orElse("main");
  }

  private List<String> names() {
    return settings.keySet().stream()
        .filter(key -> key.endsWith(".url"))
        .map(key -> key.substring("remote.".length(), key.length() - ".url".length()))
        .sorted(
            Comparator.comparing((String name) -> !isChosen(name))
                .thenComparingInt(name -> -PREFERRED.indexOf(name)))
        .toList();
  }

  private boolean isChosen(String name) {
    return Stream.of("gh", "glab")
        .anyMatch(tool -> "base".equals(settings.get("remote." + name + "." + tool + "-resolved")));
  }

  /// A short name such as `work:acme/shop` means something only once `insteadOf` has expanded it.
  private Optional<Address> address(String name) {
    var written = Address.ofUrl(settings.getOrDefault("remote." + name + ".url", ""));
    return written
        .filter(found -> !found.scheme().isEmpty() || found.host().contains("."))
        .or(() -> Address.ofUrl(repository.git().run("ls-remote", "--get-url", "--", name)));
  }
}
