package dev.surety.rules.ci;

import java.util.Comparator;
import java.util.Optional;
import java.util.Set;

/// One run of a tool that can fail a build, in terms that belong to no CI system.
///
/// @param targets the files and folders that the command names
record Check(Tool tool, String command, Set<String> targets, Spot spot, Route route) {
  /// The strongest occasion on which a failure stops the build; empty when there is none.
  Optional<Occasion> guards() {
    return Occasion.where(occasion -> obstacle(occasion).isEmpty()).stream()
        .max(Comparator.naturalOrder());
  }

  Optional<Obstacle> obstacle(Occasion occasion) {
    return route.obstacles().stream().filter(o -> o.occasions().contains(occasion)).findFirst();
  }

  boolean isAsStrongAs(Check other) {
    return strength() >= other.strength();
  }

  /// Whether this runs the same tool on at least the same files.
  boolean includes(Check other) {
    return tool.name().equals(other.tool.name())
        && within(other.route.folder(), route.folder())
        && (targets.isEmpty()
            || (!other.targets.isEmpty()
                && other.targets.stream()
                    .allMatch(path -> targets.stream().anyMatch(outer -> within(path, outer)))));
  }

  boolean reaches(String path) {
    return targets.isEmpty()
        ? within(path, route.folder())
        : targets.stream().anyMatch(target -> within(path, target));
  }

  /// The check as a finding names it.
  String label() {
    var name = "`" + tool.name() + "`";
    return route.job().isEmpty() ? name : name + " in `" + route.job() + "`";
  }

  static boolean within(String path, String folder) {
    return folder.isEmpty() || path.equals(folder) || path.startsWith(folder + "/");
  }

  private int strength() {
    return guards().map(occasion -> occasion.compareTo(Occasion.MAIN_PUSH)).orElse(-1);
  }
}
