package dev.surety.rules.ci;

import dev.surety.rules.structure.Documents;
import dev.surety.rules.structure.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Reads the coverage floors of the common tools from a file.
final class Floors {
  /// Where a project keeps floors that hold however its tests are called.
  static final List<String> SETTINGS_FILES =
      List.of(
          ("pyproject.toml setup.cfg tox.ini pytest.ini .coveragerc package.json .nycrc .nycrc.json"
                  + " .c8rc.json jest.config.js jest.config.ts jest.config.mjs jest.config.cjs"
                  + " jest.config.json vitest.config.ts vitest.config.js vitest.config.mts vite.config.ts")
              .split(" ", -1));

  /// @param measure what is counted, such as `lines`, after the files it applies to if not all
  /// @param isOption whether it is given on a command line, where it overrides the settings
  record Floor(String measure, double percent, Spot spot, boolean isOption) {}

  private static final String NUMBER = "(-?\\d{1,9}(?:\\.\\d{1,9})?)";
  private static final String MEASURES = "lines|branches|functions|statements";
  private static final Pattern NAMED =
      Pattern.compile(
          "(?i)(--)?((?:cov-)?fail[-_]under[\\w-]{0,20}|(?<![a-z])min(?:imum)?[-_]?cov\\w{0,20}"
              + "|(?<![a-z])cov(?:erage)?[-_.]?(?:threshold|min|floor)[\\w.]{0,20}"
              + "|(?<=--)(?:"
              + MEASURES
              + "))[\\s\"'?:=(]{1,8}+(line: *)?"
              + NUMBER);
  private static final Pattern BRANCH = Pattern.compile("branch: *" + NUMBER);
  private static final Pattern IN_SCRIPT =
      Pattern.compile(
          "[\"']?("
              + MEASURES
              + "|minimum|minBound|minValue)[\\s\"':=(]+(?:BigDecimal\\(\"?)?"
              + NUMBER
              + ".*");

  private final List<Floor> found = new ArrayList<>();
  private final Spot file;

  private Floors(String path) {
    file = new Spot(path, 1);
  }

  /// Empty when the file does not parse.
  static Optional<List<Floor>> in(String path, String text) {
    var floors = new Floors(path);
    var lower = text.toLowerCase(Locale.ROOT);
    if (Stream.of("cov", "kover", "jacoco", "under", "nyc", "c8", "threshold")
        .noneMatch(word -> lower.contains(word) || path.contains(word))) {
      return Optional.of(List.of());
    }
    floors.readLines(text);
    if (path.matches(".*\\.([cm]?[jt]s|gradle|kts)")) {
      Statement.parse(text).forEach(floors::readStatement);
    } else if (path.matches(
        ".*(\\.json|pom\\.xml|\\.nycrc|\\.c8rc|(codecov|testcoverage|nycrc)\\.ya?ml)")) {
      var document = Documents.read(path, text);
      if (document.isEmpty()) {
        return Optional.empty();
      }
      floors.readNode(document.get(), Commands.program(path));
    }
    return Optional.of(floors.found);
  }

  private void readLines(String text) {
    var lines = text.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      var line = lines.get(i).replaceFirst("(^|\\s)(#|//).*|^\\s*;.*", "");
      var spot = file.down(i);
      for (var match : NAMED.matcher(line).results().toList()) {
        var name = match.group(2).toLowerCase(Locale.ROOT);
        if (!name.matches(MEASURES) || text.contains("nyc") || text.contains("c8")) {
          var scope = name.contains("file") ? "each file's " : "";
          add(scope + measure(name), match.group(4), spot, match.group(1) != null);
        }
      }
      var branch = BRANCH.matcher(line);
      if (line.contains("minimum_coverage") && branch.find()) {
        add("branches", branch.group(1), spot, false);
      }
    }
  }

  private void readStatement(Statement statement) {
    var setting = IN_SCRIPT.matcher(statement.text());
    var context = file.path() + " " + statement.inFull();
    if (setting.matches()
        && context.matches("(?i).*(coverage|threshold|violationRules|kover|nyc).*")
        && !context.contains("watermarks")) {
      var inner = statement.blocks().isEmpty() ? "" : statement.blocks().getLast();
      add(
          scope(inner.replaceAll("[\"':]", "")) + measure(setting.group(1)),
          setting.group(2),
          file.down(statement.line() - 1),
          false);
    }
  }

  private void readNode(Node node, String context) {
    if (node.get("check-coverage").text().equals("false")
        || node.get("informational").isTrue()
        || node.name().equals("watermarks")) {
      return;
    }
    for (var child : node.children()) {
      var value = child.text().replace("%", "");
      var name = child.name();
      if (!value.matches(NUMBER)) {
        readNode(child, context + " " + name);
      } else if (name.matches(MEASURES) && context.matches(".*(coverageThreshold|nyc|c8).*")) {
        add(scope(node.name()) + name, value, file.at(child), false);
      } else if (name.equals("minimum") && node.name().equals("limit")) {
        add(
            measure(node.get("counter").text().toLowerCase(Locale.ROOT)),
            value,
            file.at(child),
            false);
      } else if (name.equals("target") && context.contains("codecov")) {
        add(context.contains("patch") ? "changed lines" : "lines", value, file.at(child), false);
      } else if (node.name().equals("threshold") && context.contains("testcoverage")) {
        add(
            name.equals("total") ? "lines" : "each " + name + "'s lines",
            value,
            file.at(child),
            false);
      } else if (node.name().equals("properties")
          && name.matches("(?i)(?=.*(jacoco|coverage)).*(min|ratio|threshold|line|branch).*")) {
        add(measure(name.toLowerCase(Locale.ROOT)), value, file.at(child), false);
      }
    }
  }

  private static String scope(String key) {
    return key.contains("/") ? key.strip() + " " : "";
  }

  private static String measure(String name) {
    return Stream.of("branches", "functions", "statements", "regions")
        .filter(measure -> name.contains(measure.substring(0, 6)))
        .findFirst()
        .orElse("lines");
  }

  /// JaCoCo writes ratios. Jest writes a count of uncovered lines as a negative number, for which
  /// lower is looser too.
  private void add(String measure, String number, Spot spot, boolean isOption) {
    double value = Double.parseDouble(number);
    boolean isRatio = value <= 1 && spot.path().matches(".*\\.(xml|gradle|kts)");
    found.add(
        new Floor(measure, isRatio ? Math.round(value * 1e4) / 100.0 : value, spot, isOption));
  }
}
