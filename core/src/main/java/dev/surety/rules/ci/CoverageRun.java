package dev.surety.rules.ci;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// A coverage floor holds only while the test run measures coverage.
final class CoverageRun {
  static final Tool TOOL = Tool.of("coverage floor", Tool.Purpose.COVERAGE);

  private static final Pattern FLOOR =
      Pattern.compile("coverageThreshold|thresholds|fail[-_]under");
  private static final Pattern MEASURED =
      Pattern.compile("--cov(erage)?(?![\\w-]|=false)|(collectCoverage|enabled)\"?: *true");
  private static final Pattern UNMEASURED =
      Pattern.compile("--no-cov(erage)?(?![\\w-])|--coverage=false");

  private CoverageRun() {}

  static void add(Survey survey, Tool runner, List<String> arguments, Spot spot, Route route) {
    if (!List.of("pytest", "jest", "vitest").contains(runner.name())) {
      return;
    }
    var command = String.join(" ", arguments);
    var settings =
        Floors.SETTINGS_FILES.stream()
            .map(name -> survey.text(route.resolve(name)))
            .flatMap(String::lines)
            .toList();
    if (settings.stream().anyMatch(line -> FLOOR.matcher(line).find())) {
      var options =
          settings.stream()
              .filter(line -> !line.matches(".*(pytest|jest|vitest) .*"))
              .collect(Collectors.joining("\n", command + "\n", ""));
      var off = Obstacle.always(Obstacle.Kind.DISARMED, "the run measures no coverage", spot);
      boolean measures = MEASURED.matcher(options).find() && !UNMEASURED.matcher(options).find();
      survey.add(TOOL, spot, measures ? route : route.past(off));
    }
  }
}
