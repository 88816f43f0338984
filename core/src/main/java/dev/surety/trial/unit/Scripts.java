package dev.surety.trial.unit;

import dev.surety.agent.Agent;
import dev.surety.base.Sha256;
import dev.surety.git.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/// The files that an agent's command names: the SHA-256 of each, by the word that names it.
public final class Scripts {
  private static final int SIZE_LIMIT = 4 << 20;

  private Scripts() {}

  /// All of them, with the programs that the `PATH` supplies.
  public static SortedMap<String, String> of(Agent agent, Repository repository) {
    return hashes(
        agent.command(),
        word -> repository.host().find(word).orElseGet(() -> file(word, repository)));
  }

  /// Those that must be the same on every machine. An installed program may differ between
  /// platforms, so the program counts only if it is the project's own.
  public static SortedMap<String, String> portable(Agent agent, Repository repository) {
    var words = agent.command();
    boolean isOwnProgram = words.getFirst().matches("[^/~]+/.*");
    return hashes(
        words.subList(isOwnProgram ? 0 : 1, words.size()), word -> file(word, repository));
  }

  private static Path file(String word, Repository repository) {
    return word.startsWith("~/")
        ? repository.host().home().resolve(word.substring(2))
        : repository.root().resolve(word);
  }

  private static SortedMap<String, String> hashes(List<String> words, Function<String, Path> find) {
    var hashes = new TreeMap<String, String>();
    for (var word : words) {
      try {
        var file = find.apply(word);
        if (Files.isRegularFile(file) && Files.size(file) <= SIZE_LIMIT) {
          hashes.put(word, Sha256.of(Files.readAllBytes(file)));
        }
      } catch (IOException | InvalidPathException _) {
        // Most words of a command name no file.
      }
    }
    return hashes;
  }
}
