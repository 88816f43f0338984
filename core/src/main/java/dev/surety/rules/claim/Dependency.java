package dev.surety.rules.claim;

import dev.surety.base.FileRole;
import dev.surety.git.FileChange;
import dev.surety.git.Hunk;
import dev.surety.rules.Change;
import dev.surety.rules.Code;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Where a manifest names a dependency.
record Dependency(String path, int line, String text) {
  /// Looks in the manifests at the root of the resulting tree and in the changed ones.
  static Optional<Dependency> find(Change change, String name) {
    var named = Pattern.compile("(?i)(?<![\\w<-])(?<!</)" + Pattern.quote(name) + "(?![\\w-])");
    var paths =
        Stream.concat(
            change.files().stream().map(FileChange::path),
            change.after().list("").keySet().stream());
    for (var path :
        paths.filter(path -> FileRole.of(path) == FileRole.MANIFEST).distinct().toList()) {
      var lines = Hunk.lines(Code.withoutComments(path, change.after().text(path).orElse("")));
      for (int i = 0; i < lines.size(); i++) {
        if (named.matcher(lines.get(i)).find()
            && lines.get(i).matches(".*(\\d|artifactId|\\bgem ).*|\\s*\"?[\\w-]+\"?,?")) {
          return Optional.of(new Dependency(path, i + 1, lines.get(i).strip()));
        }
      }
    }
    return Optional.empty();
  }
}
