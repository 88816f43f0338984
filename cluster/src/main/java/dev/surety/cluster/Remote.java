package dev.surety.cluster;

import dev.surety.base.UserError;
import dev.surety.git.Repository;
import java.nio.file.Files;

/// Where workers get a repository's code from.
final class Remote {
  private Remote() {}

  /// The URL of `name`, which is a remote, a URL or a path, without any login in it.
  static String url(Repository repository, String name) {
    var url = repository.git().ask("config", "--get", "remote." + name + ".url").orElse(name);
    if (url.matches("[^/]+:.*")) {
      return url.replaceFirst("^(https?://)[^/]*@", "$1")
          .replaceFirst("^(\\w+://[^/:@]*):[^/]*@", "$1@");
    }
    var folder = repository.root().resolve(url).normalize();
    if (!Files.exists(folder)) {
      throw new UserError(
          "Workers get the code from a git remote, and there is none called " + name,
          "Push this commit to a remote that they can reach, and name it with --remote.");
    }
    return folder.toString();
  }

  /// `origin`, or else the first remote. With none, only workers that see this folder can take
  /// part.
  static String usual(Repository repository) {
    var names = repository.git().run("remote").lines().toList();
    return names.isEmpty()
        ? repository.root().toString()
        : url(repository, names.contains("origin") ? "origin" : names.getFirst());
  }
}
