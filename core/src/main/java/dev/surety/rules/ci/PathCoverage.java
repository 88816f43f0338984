package dev.surety.rules.ci;

import dev.surety.base.FileRole;
import dev.surety.base.Plural;
import dev.surety.git.Tree;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Finds code whose changes started a check before, and start it no longer.
final class PathCoverage {
  private static final List<String> CODE =
      List.of(
          "py js jsx mjs ts tsx go rs rb java kt scala c cc cpp h cs php swift ex".split(" ", -1));
  private static final Pattern PERIPHERAL =
      Pattern.compile(
          "(^|/)(\\.[^/]*|docs?|examples?|samples?|demos?|scripts?|tools?|bench\\w*|website|site|ci|contrib|fuzz)/");

  private final Tree before;
  private final Tree after;
  private @Nullable List<String> code;

  PathCoverage(Tree before, Tree after) {
    this.before = before;
    this.after = after;
  }

  /// @param heirs every check that could stand in for `old`
  Optional<Loss> loss(Check old, Check successor, List<Check> heirs) {
    var extensions = old.tool().extensions().isEmpty() ? CODE : old.tool().extensions();
    var watched =
        code().stream()
            .filter(path -> extensions.contains(path.substring(path.lastIndexOf('.') + 1)))
            .filter(path -> Check.within(path, old.route().folder()))
            .filter(admits(old))
            .toList();
    var stillAdmitted =
        heirs.stream().map(PathCoverage::admits).reduce(admits(successor), Predicate::or);
    var lost = watched.stream().filter(stillAdmitted.negate()).toList();
    if (lost.isEmpty() || old.tool().purpose() == Tool.Purpose.BUILD) {
      return Optional.empty();
    }
    var filter = successor.route().filters().getLast();
    var files =
        lost.getFirst()
            + (lost.size() > 1 ? " and " + Plural.of(lost.size() - 1, "other file") : "");
    var reason = "a path filter leaves out " + files;
    var loss =
        new Loss(
            old,
            Optional.of(new Obstacle(Obstacle.Kind.NOT_TRIGGERED, Set.of(), reason, filter.spot())),
            "");
    // Each part of a repository with several projects may rightly watch only its own folder.
    boolean shown =
        lost.size() == watched.size()
            || lost.stream()
                .anyMatch(
                    path ->
                        !old.tool().extensions().isEmpty()
                            && (filter.ignores()
                                ? path.contains("/") || !path.contains("config")
                                : path.matches("(src|lib|app|pkg|internal|cmd)/.*")));
    return Optional.of(shown ? loss : loss.doubted("It may not depend on those files."));
  }

  private static Predicate<String> admits(Check check) {
    return check.route().filters().stream()
        .map(PathFilter::admits)
        .reduce(_ -> true, Predicate::and);
  }

  private List<String> code() {
    if (code == null) {
      code =
          after.files().keySet().stream()
              .filter(path -> !PERIPHERAL.matcher(path).find())
              .filter(
                  path ->
                      FileRole.of(path) == FileRole.SOURCE || FileRole.of(path) == FileRole.TEST)
              .filter(before::has)
              .toList();
    }
    return code;
  }
}
