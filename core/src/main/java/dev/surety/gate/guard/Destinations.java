package dev.surety.gate.guard;

import dev.surety.gate.guard.shell.Word;
import dev.surety.git.Git;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Works out which branches a push would update, as git does.
final class Destinations {
  /// Among refspecs, stands for each branch that differs from the remote's. No ref has such a name.
  static final String MOVED = "the moved bookmarks";

  private final Act.Push push;
  private final Optional<Git> git;
  private @Nullable Map<String, String> settings;

  private Destinations(Act.Push push, Optional<Git> git) {
    this.push = push;
    this.git = git;
  }

  /// Names may hold `*` and unknown parts.
  static List<String> of(Act.Push push, Optional<Git> git) {
    var destinations = new Destinations(push, git);
    var refspecs = push.refspecs().isEmpty() ? destinations.implied() : push.refspecs();
    return refspecs.stream()
        .flatMap(refspec ->
            refspec.equals(MOVED) ? destinations.moved() : destinations.branch(refspec).stream())
        .toList();
  }

  private Stream<String> moved() {
    var ours = tips("refs/heads/");
    return tips("refs/remotes/" + push.remote() + "/").entrySet().stream()
        .filter(theirs ->
            !ours.getOrDefault(theirs.getKey(), theirs.getValue()).equals(theirs.getValue()))
        .map(Map.Entry::getKey);
  }

  private Map<String, String> tips(String prefix) {
    return git.map(found -> found.run("for-each-ref", "--format=%(refname) %(objectname)", prefix))
        .orElse("")
        .lines()
        .filter(row -> row.startsWith(prefix))
        .map(row -> row.substring(prefix.length()).split(" ", 2))
        .collect(Collectors.toMap(row -> row[0], row -> row[1]));
  }

  private Optional<String> branch(String refspec) {
    var plain = refspec.startsWith("+") ? refspec.substring(1) : refspec;
    var target = plain.equals(":") ? "*" : plain.substring(plain.lastIndexOf(':') + 1);
    var name = target.replaceFirst("^(refs/)?heads/|^refs/(?=[*" + Word.UNKNOWN + "])", "");
    if (name.startsWith("refs/") || plain.startsWith("^")) {
      return Optional.empty();
    }
    var branch = name.equals("HEAD") || name.equals("@") ? current() : name;
    return Optional.of(plain.contains(":") || name.equals("HEAD") ? branch : upstreamOr(branch));
  }

  private List<String> implied() {
    var remote =
        push.remote().isEmpty()
            ? setting("branch." + current() + ".remote").orElse("origin")
            : push.remote();
    if (setting("remote." + remote + ".mirror").equals(Optional.of("true"))) {
      return List.of(":");
    }
    return setting("remote." + remote + ".push")
        .map(refspecs -> refspecs.lines().toList())
        .orElseGet(() ->
            List.of(setting("push.default").equals(Optional.of("matching")) ? ":" : current()));
  }

  /// With `push.default = upstream`, a branch made from `origin/main` is pushed to `main`.
  private String upstreamOr(String branch) {
    return setting("push.default")
        .filter(mode -> mode.equals("upstream") || mode.equals("tracking"))
        .flatMap(_ -> setting("branch." + branch + ".merge"))
        .map(ref -> ref.replaceFirst("^refs/heads/", ""))
        .orElse(branch);
  }

  private String current() {
    return push.checkedOut()
        .or(() -> git.flatMap(found -> found.ask("symbolic-ref", "--quiet", "HEAD")))
        .map(ref -> ref.replaceFirst("^refs/heads/", ""))
        .orElse("");
  }

  private Optional<String> setting(String key) {
    if (settings == null) {
      settings = new HashMap<>();
      var listed =
          git.flatMap(
              found -> found.ask("config", "-z", "--get-regexp", "^(push|remote|branch)\\."));
      for (var entry : Git.fields(listed.orElse(""))) {
        var parts = entry.split("\n", 2);
        var name = parts[0].toLowerCase(Locale.ROOT);
        settings.merge(
            name,
            parts.length == 2 ? parts[1] : "true",
            (old, value) -> name.endsWith(".push") ? old + "\n" + value : value);
      }
      settings.putAll(push.settings());
    }
    return Optional.ofNullable(settings.get(key.toLowerCase(Locale.ROOT)));
  }
}
