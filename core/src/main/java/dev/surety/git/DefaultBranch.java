package dev.surety.git;

import dev.surety.base.UserError;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// The branch that work is merged into.
///
/// @param tips its local and remote-tracking commits; either may be the newer
public record DefaultBranch(String name, List<Commit> tips, boolean isCheckedOut) {
  private static final List<String> USUAL = List.of("main", "master", "trunk", "develop");
  private static final List<String> PLACES =
      List.of("refs/heads/", "refs/remotes/origin/", "refs/remotes/upstream/");

  /// The configured branch, else the one that `origin` calls its default, else one of the usual.
  public static Optional<DefaultBranch> find(Repository repository, Optional<String> configured) {
    var current = "";
    var names = new ArrayList<String>();
    var rows =
        repository
            .git()
            .run(
                "for-each-ref",
                "--format=%(HEAD)%(refname) %(symref)",
                "refs/heads",
                "refs/remotes/origin/HEAD");
    for (var row : rows.lines().toList()) {
      var refs = row.substring(1).split(" ", -1);
      if (row.startsWith("*")) {
        current = refs[0];
      } else if (refs[1].startsWith("refs/remotes/origin/")) {
        names.add(refs[1].substring("refs/remotes/origin/".length()));
      }
    }
    names.addAll(USUAL);
    for (var name : configured.map(List::of).orElse(names)) {
      var tips =
          PLACES.stream()
              .flatMap(place -> repository.findCommit(place + name).stream())
              .distinct()
              .toList();
      if (!tips.isEmpty()) {
        return Optional.of(new DefaultBranch(name, tips, current.equals("refs/heads/" + name)));
      }
    }
    if (configured.isPresent()) {
      throw new UserError(
          "There is no branch " + configured.get(),
          "Fetch it, or correct verify.default_branch in surety.toml.");
    }
    return Optional.empty();
  }
}
