package dev.surety.rules.tests.selection;

import dev.surety.rules.tests.selection.Filter.Selects;
import dev.surety.syntax.Comments;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/// Reads the filters out of a runner's settings. Settings come as INI, TOML, JSON, YAML, XML and
/// three programming languages, so this goes by the keys and flags, which are the same in all.
final class Filters {
  private static final Pattern KEY =
      Pattern.compile(
          "(?:(?<![\\w.-])|(?<=\\.)(?=pattern|test_files|filter_run|exclude_pattern))[\"']?(norecursedirs|collect_ignore(?:_glob)?|testPathIgnorePatterns|modulePathIgnorePatterns|exclude|ignore|testIgnore|exclude_pattern"
              + "|testpaths|python_files|testMatch|testRegex|include|spec|roots|test_files|pattern"
              + "|excludeTestsMatching|excludeTags|excludeCategories|excludeGroups|filter_run_excluding"
              + "|python_functions|python_classes|includeTestsMatching|includeTags|includeCategories|testNamePattern|f?grep|filter_run_including|default-filter)"
              + "[\"']?(?:\\.append|\\.extend)?[ \\t]*(?:\\+?=|:|(?=[(\"'])| )[ \\t]*"
              + "(\\[(?:[^\\]\"']|\"[^\"]*\"|'[^']*'){0,2000}+\\]|[^\\n]*+(?:\\n[ \\t]+(?:- |(?![^\\n]*[=:{}(])(?=\\S))[^\\n]*+){0,200}+)");
  private static final Pattern ELEMENT =
      Pattern.compile("<(exclude|include|excludedGroups|groups|test)>\\s*([^<]+?)\\s*</\\1>");
  private static final Pattern FLAG =
      Pattern.compile(
          "(?<![\\w-])(--deselect|--ignore(?:-glob)?|--exclude(?:-pattern)?|--testPathIgnorePatterns|--testPathPatterns?|--pattern|-k|(?<!python3? |\\} )-m|-t|--testNamePattern|--test-(?:name|skip)-pattern|--f?grep|-g|--tag|--example|--?skip|-run|--tests|-Dtest|-Dgroups|-DexcludedGroups)"
              + "(?:[= ]+|[\"'], *)(\\\\\"[^\"]*\"|\"[^\"]*\"|'[^']*'|[^\\s\"',]+)");
  private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"|'([^']*)'");
  private static final Pattern RUNNER =
      Pattern.compile(
          "(?i)\\b(pytest(?![-_.\\]=>])|addopts|jest|vitest|mocha|rspec|node .*--test|(go|cargo|npm|yarn|pnpm) test|nextest|mvnw?|gradlew?)\\b");

  private Filters() {}

  static List<Filter> in(String path, String text) {
    var code =
        Comments.blanked(path, text).orElseGet(() -> text.replaceAll("(?m)^[ \\t]*(#|//).*", ""));
    var filters = new ArrayList<Filter>();
    var name = path.substring(path.lastIndexOf('/') + 1);
    if (name.equals("pom.xml")) {
      readSurefire(code, filters);
      return filters;
    }
    for (var key = KEY.matcher(code); key.find(); ) {
      if (isRunners(name, code, key.start(), key.group(1))) {
        for (var value : values(key.group(2))) {
          filters.add(
              new Filter(
                  typeOfKey(key.group(1)),
                  key.group(1),
                  value,
                  lineAt(code, key.start(2) + Math.max(0, key.group(2).indexOf(value)))));
        }
      }
    }
    for (var flag = FLAG.matcher(code); flag.find(); ) {
      var command = commandBefore(code, flag.start());
      if (name.startsWith(".rspec")
          || (RUNNER.matcher(command).find() && !command.contains(" install"))) {
        var value = flag.group(2).replaceAll("^\\\\?[\"']|\\\\?[\"']$", "");
        filters.add(
            new Filter(
                typeOfFlag(flag.group(1), value, code),
                flag.group(1),
                value,
                lineAt(code, flag.start())));
      }
    }
    return filters;
  }

  /// How many commands in the text run tests with no filter.
  static long unfilteredRuns(String text) {
    return text.replace("\\\n", " ")
        .lines()
        .filter(line ->
            RUNNER.matcher(line).find()
                && !line.matches(
                    "\\s*(#|-? *name:|\\[).*|.*(install|(jest|vitest|mocha)[\\w-]*\":).*")
                && !FLAG.matcher(line).find())
        .count();
  }

  private static void readSurefire(String pom, List<Filter> filters) {
    for (var element = ELEMENT.matcher(pom); element.find(); ) {
      int plugin = pom.lastIndexOf("<plugin>", element.start());
      int end = plugin < 0 ? -1 : pom.indexOf("</plugin>", plugin);
      var key = element.group(1);
      boolean applies =
          end > element.start()
              ? pom.substring(plugin, end).contains("surefire")
              : !key.endsWith("clude");
      if (applies
          && !isInside(pom, element.start(), "<!--", "-->")
          && !isInside(pom, element.start(), "<profile>", "</profile>")
          && !isInExtraRun(pom, element.start())) {
        for (var value : element.group(2).split("\\s*,\\s*", -1)) {
          var type =
              key.equals("test") || key.equals("groups")
                  ? typeOfFlag("-D" + key, value, pom)
                  : typeOfKey(key);
          filters.add(
              new Filter(
                  value.contains("#") && type == Selects.WITHOUT_PATH ? Selects.WITHOUT_NAME : type,
                  key,
                  value,
                  lineAt(pom, element.start())));
        }
      }
    }
  }

  /// An execution with an id of its own runs as well as Surefire's usual one.
  private static boolean isInExtraRun(String pom, int offset) {
    return isInside(pom, offset, "<execution>", "</execution>")
        && !pom.substring(pom.lastIndexOf("<execution>", offset), offset).contains("default-test");
  }

  private static boolean isInside(String text, int offset, String opening, String closing) {
    return text.lastIndexOf(opening, offset) > text.lastIndexOf(closing, offset);
  }

  /// Words such as `exclude` also configure linters, coverage and packaging.
  private static boolean isRunners(String file, String code, int offset, String key) {
    if (!key.matches("exclude|ignore|include|spec|roots|pattern|f?grep|test_files")) {
      return true;
    }
    var owner = enclosingBlock(code, offset);
    if (file.startsWith(".mocharc") || file.startsWith("jest.config")) {
      return !owner.contains("overage");
    }
    return file.equals("Rakefile")
        ? key.matches("pattern|test_files")
        : owner.matches("(?s).*(\\btest|\\(Test\\)|<Test>|\"mocha\"|\"jest\")\\W*");
  }

  /// The words before the `{` that is open at `offset`.
  private static String enclosingBlock(String code, int offset) {
    for (int at = offset - 1, depth = 0; at >= 0; at--) {
      depth += code.charAt(at) == '}' ? 1 : code.charAt(at) == '{' ? -1 : 0;
      if (depth < 0) {
        return code.substring(code.lastIndexOf('\n', at) + 1, at);
      }
    }
    return "";
  }

  /// The command up to a flag, with the earlier lines that it continues.
  private static String commandBefore(String code, int offset) {
    int start = code.lastIndexOf('\n', offset) + 1;
    for (int lines = 0;
        start > 0
            && lines < 30
            && code.substring(start, offset + 1).matches("(?s)\\s+[\"']?-(?! ).*");
        lines++) {
      start = code.lastIndexOf('\n', start - 2) + 1;
    }
    return code.substring(start, offset).replaceFirst("(?s)^.*(&&|;|\\|)", "");
  }

  private static List<String> values(String text) {
    var quoted =
        QUOTED
            .matcher(text)
            .results()
            .map(found -> Objects.requireNonNullElse(found.group(1), found.group(2)))
            .toList();
    return (quoted.isEmpty() ? Arrays.asList(text.split("[\\s,\\[\\]]+", -1)) : quoted)
        .stream().filter(value -> value.matches(".*\\w.*")).toList();
  }

  private static Selects typeOfKey(String key) {
    if (key.matches("exclude(d?Groups|Tags|Categories|TestsMatching)|filter_run_excluding")) {
      return Selects.WITHOUT_NAME;
    }
    if (key.matches("(?i).*(ignore|exclude|norecurse).*")) {
      return Selects.WITHOUT_PATH;
    }
    return key.matches(
            "testpaths|python_files|testMatch|testRegex|include|spec|roots|test_files|pattern")
        ? Selects.ONLY_PATH
        : Selects.ONLY_NAME;
  }

  private static Selects typeOfFlag(String flag, String value, String code) {
    if (flag.matches("(?i).*(ignore|exclude(?!d)).*")
        || (flag.equals("--deselect") && !value.contains("::"))) {
      return Selects.WITHOUT_PATH;
    }
    if (flag.matches("--testPathPatterns?|--pattern")) {
      return Selects.ONLY_PATH;
    }
    boolean negative =
        flag.matches(".*(deselect|skip|excluded).*")
            || value.matches("(not |[~!]).*")
            || (flag.matches("-g|.*grep") && code.contains("invert"));
    return negative ? Selects.WITHOUT_NAME : Selects.ONLY_NAME;
  }

  private static int lineAt(String text, int offset) {
    return 1 + (int) text.chars().limit(offset).filter(character -> character == '\n').count();
  }
}
