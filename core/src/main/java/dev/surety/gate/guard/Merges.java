package dev.surety.gate.guard;

import dev.surety.forge.ForgeKind;
import dev.surety.gate.guard.shell.Shell;
import dev.surety.gate.guard.shell.Word;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;

/// Decides whether a merge is definite enough to be put to the gate.
final class Merges {
  private static final List<String> FORGE_VARIABLES =
      List.of("GH_REPO", "GH_HOST", "GITLAB_HOST", "GITLAB_URI", "GL_HOST", "GITLAB_REPO");

  private Merges() {}

  /// `pinning` is how this kind of command carries a head, such as `--sha `.
  static Act of(
      Shell shell,
      ForgeKind forge,
      Optional<Word> repository,
      List<Word> requests,
      Optional<Word> pin,
      String pinning) {
    if (requests.stream().anyMatch(Word::computed)
        || repository.filter(Word::computed).isPresent()) {
      return unverifiable("merges a request that is named only at run time");
    }
    if (requests.size() != 1) {
      return unverifiable("merges without naming exactly one request");
    }
    var request = requests.getFirst();
    var named = request.quoted() + repository.map(word -> " -R " + word.quoted()).orElse("");
    if (pin.filter(word -> !word.computed() && !word.text().isEmpty()).isEmpty()) {
      return new Act.Refused(
          "merges request " + request.quoted() + " without a literal head commit",
          "Run `surety gate merge %s`, which checks it and pins the head. Or add `%sSHA`, with the head that `surety gate check %s` verifies."
              .formatted(named, pinning, named));
    }
    var target = target(shell, forge, repository, request);
    boolean placed =
        target.directory().isPresent() || repository.isPresent() || request.text().contains("://");
    return placed
            && target.variables().values().stream().noneMatch(value -> value.contains(Word.UNKNOWN))
        ? new Act.Merge(target, pin.orElseThrow().text())
        : unverifiable("merges in a repository that is known only at run time");
  }

  static Act.Target target(Shell shell, ForgeKind forge, Optional<Word> repository, Word request) {
    var variables = new HashMap<String, String>();
    FORGE_VARIABLES.forEach(
        name -> shell.assigned(name).ifPresent(value -> variables.put(name, value)));
    return new Act.Target(
        forge,
        repository.map(Word::text).orElse(""),
        request.text(),
        shell.workplace().directory(),
        variables);
  }

  static Act unverifiable(String description) {
    return new Act.Refused(
        description,
        "Run `surety gate merge NUMBER` with the request's literal number: it checks the request and pins its head.");
  }

  /// GitLab merges when a comment or a description has this on a line of its own.
  static Optional<Act> quickAction(String text) {
    return text.lines().anyMatch(line -> line.strip().equals("/merge"))
        ? Optional.of(unverifiable("merges with the quick action /merge, which cannot be pinned"))
        : Optional.empty();
  }
}
