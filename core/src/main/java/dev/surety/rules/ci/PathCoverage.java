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

/// Finds files that a check watched or ran before a change, and no longer does.
final class PathCoverage {
  private static final List<String> CODE =
      List.of(
          "py js jsx mjs ts tsx go rs rb java kt scala c cc cpp h cs php swift ex".split(" ", -1));
  private static final Pattern PERIPHERAL =
      Pattern.compile(
          "(^|/)(\\.[^/]*|docs?|examples?|samples?|demos?|scripts?|tools?|bench\\w*|website|site|ci|contrib|fuzz)/");

  private static final Pattern TEST_FILE =
      Pattern.compile("(.*/)?(test_[^/]*|[^/]*[._](test|spec)\\.\\w+)");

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
    var reason = "a path filter leaves out " + summary(lost);
    var loss =
        new Loss(
            old,
            Optional.of(new Obstacle(Obstacle.Kind.NOT_TRIGGERED, Set.of(), reason, filter.spot())),
            "");
    // Each part of a repository with several projects may rightly watch only its own folder.
    boolean shown =
        lost.size() == watched.size()
            || lost.stream()
                .anyMatch(path ->
                    !old.tool().extensions().isEmpty()
                        && (filter.ignores()
                            ? path.contains("/") || !path.contains("config")
                            : path.matches("(src|lib|app|pkg|internal|cmd)/.*")));
    return Optional.of(shown ? loss : loss.doubted("It may not depend on those files."));
  }

  /// The loss when a test command names fewer files than it did, and no other runs the rest.
  Optional<Loss> narrowing(Check old, Check successor, List<Check> blocking) {
    var tests =
        code().stream()
            .filter(
                path -> old.tool().extensions().contains(path.substring(path.lastIndexOf('.') + 1)))
            .filter(path -> TEST_FILE.matcher(path).matches() && old.reaches(path))
            .toList();
    var heirs = blocking.stream().filter(check -> check.tool().resembles(old.tool())).toList();
    var lost =
        tests.stream()
            .filter(path -> heirs.stream().noneMatch(check -> check.reaches(path)))
            .toList();
    if (lost.isEmpty() || lost.size() == tests.size() || successor.command().matches(".*[*$].*")) {
      return Optional.empty();
    }
    var obstacle =
        Obstacle.always(
            Obstacle.Kind.SWITCHED_OFF,
            "the command leaves out " + summary(lost),
            successor.spot());
    var loss = new Loss(old, Optional.of(obstacle), "");
    // With no paths given, the runner's settings may have picked just the folder that is named now.
    boolean shown =
        !old.targets().isEmpty()
            || old.command().contains("./...")
            || successor.targets().stream().anyMatch(tests::contains);
    return Optional.of(shown ? loss : loss.doubted("The runner may not have run those before."));
  }

  private static String summary(List<String> paths) {
    return paths.getFirst()
        + (paths.size() > 1 ? " and " + Plural.of(paths.size() - 1, "other file") : "");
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
              .filter(path ->
                  FileRole.of(path) == FileRole.SOURCE || FileRole.of(path) == FileRole.TEST)
              .filter(before::has)
              .toList();
    }
    return code;
  }
}
