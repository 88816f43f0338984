package dev.surety.gate.guard;

import dev.surety.base.UserError;
import dev.surety.config.Config;
import dev.surety.config.GuardSettings;
import dev.surety.config.VerifySettings;
import dev.surety.gate.guard.shell.Word;
import dev.surety.git.DefaultBranch;
import dev.surety.git.Repository;
import dev.surety.verify.Verifier;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The guard's settings for one repository. They come from the default branch as the remote has it,
/// so that an agent cannot change them by editing a file.
///
/// @param branches the protected ones; `*` stands for any text
record Policy(Config config, String defaultBranch, List<String> branches) {
  static final List<String> USUAL = List.of("main", "master");

  /// For a folder that is in no repository.
  static final Policy UNKNOWN = new Policy(Config.DEFAULTS, "main", USUAL);

  static Policy of(Repository repository, Optional<Config> override) {
    var found = DefaultBranch.find(repository, Optional.empty());
    var config = override.orElseGet(() -> committed(repository, found));
    var named = config.get(VerifySettings.DEFAULT_BRANCH);
    var name = named.or(() -> found.map(DefaultBranch::name)).orElse(USUAL.getFirst());
    var configured = config.get(GuardSettings.PROTECTED_BRANCHES);
    boolean isGuess =
        named.isEmpty()
            && USUAL.contains(name)
            && repository.findCommit("refs/remotes/origin/HEAD").isEmpty();
    return new Policy(config, name, configured.orElse(isGuess ? USUAL : List.of(name)));
  }

  /// Broken settings must not stop the push of the branch that repairs them.
  private static Config committed(Repository repository, Optional<DefaultBranch> branch) {
    try {
      return Verifier.configOf(repository, branch.map(found -> found.tips().getLast()));
    } catch (UserError _) {
      return Config.DEFAULTS;
    }
  }

  /// The protected branch that `branch` could be. It may hold `*` and unknown parts.
  Optional<String> protecting(String branch) {
    var pattern = branch.replace(Word.UNKNOWN, "*");
    return branches.stream()
        .filter(guarded -> overlap(guarded, pattern))
        .findFirst()
        .map(guarded -> pattern.contains("*") ? guarded : pattern);
  }

  private static boolean overlap(String one, String other) {
    if (!one.contains("*") || !other.contains("*")) {
      return matches(one, other) || matches(other, one);
    }
    var first = List.of(one.split("\\*", -1));
    var second = List.of(other.split("\\*", -1));
    return (first.getFirst().startsWith(second.getFirst())
            || second.getFirst().startsWith(first.getFirst()))
        && (first.getLast().endsWith(second.getLast())
            || second.getLast().endsWith(first.getLast()));
  }

  private static boolean matches(String pattern, String name) {
    return name.matches(
        Stream.of(pattern.split("\\*+", -1)).map(Pattern::quote).collect(Collectors.joining(".*")));
  }
}
