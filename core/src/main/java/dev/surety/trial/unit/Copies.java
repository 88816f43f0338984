package dev.surety.trial.unit;

import dev.surety.git.Repository;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/// The places that git knows to hold a history: worktrees, local remotes, borrowed objects.
public final class Copies {
  private Copies() {}

  public static List<Path> of(Repository repository) {
    var git = repository.git();
    var listing =
        String.join(
            "\n",
            git.run("worktree", "list", "--porcelain"),
            git.run("count-objects", "-v"),
            git.ask("config", "--get-regexp", "^remote\\..*\\.url$").orElse(""));
    return Pattern.compile(
            "(?m)^(?:worktree|alternate:|remote\\.\\S+) (?:file://)?([/.].*?)(?:/\\.git(?:/objects)?/?)?$")
        .matcher(listing)
        .results()
        .map(found -> repository.root().resolve(found.group(1)).normalize())
        .filter(Files::isDirectory)
        .toList();
  }
}
