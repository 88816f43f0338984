package dev.surety.testrun.node;

import dev.surety.testrun.suite.Job;
import dev.surety.testrun.suite.Project;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// How one package starts its runner, taken from its `test` script so that its options count.
///
/// @param start the words up to the runner's own, as the shell should get them
/// @param before the steps of the script that build something first
record TestScript(
    ScriptRunner runner, List<String> before, List<String> start, List<String> options) {
  private static final List<ScriptRunner> RUNNERS =
      List.of(new Vitest(), new Jest(), new Mocha(), new NodeTest());
  private static final Pattern WORD = Pattern.compile("(?:[^\\s'\"]++|'[^']*+'|\"[^\"]*+\")++");
  private static final Pattern BUILDS =
      Pattern.compile(
          "\\b(tsc|tsup|rollup|esbuild|babel|webpack|swc|unbuild|\\w*build\\w*)\\b(?!.*--noEmit)");
  private static final Pattern WRAPPER = Pattern.compile("npx|cross-env|env|yarn|pnpm|exec");

  /// Options that would replace our report, stop early, wait for ever or measure coverage.
  private static final Pattern UNWANTED_SWITCH =
      Pattern.compile(
          "run|watch|-[bRO]|--(run|ci|json|watch.*|bail.*|coverage.*|passWithNoTests|.*test-coverage.*|(test-)?reporter.*|outputFile.*)");

  /// An unwanted option with its value, which left alone would pass for the name of a test.
  private static final Pattern UNWANTED_PAIR =
      Pattern.compile(
          "(-[RO]|--((test-)?reporter|outputFile|coverage[-.A-Z]|test-coverage-|watch-(files|ignore))[^= ]*) [^-].*|(-b|--(bail|coverage|watch|watchAll|ci)) (\\d+|true|false)");

  private static final Pattern TAKES_PATH =
      Pattern.compile(
          "-[rc]|--(require|config|import|(experimental-)?loader|file|ignore|exclude|root.*|dir|projects?|setup.*|test[A-Z].*|env-file)");

  static Optional<TestScript> of(Manifest manifest) {
    var steps = new ArrayList<>(manifest.steps("pretest"));
    steps.addAll(manifest.steps("test"));
    for (int step = 0; step < steps.size(); step++) {
      var words = WORD.matcher(steps.get(step)).results().map(MatchResult::group).toList();
      for (int word = 0; word < words.size(); word++) {
        for (var runner : RUNNERS) {
          if (runner.isStartedBy(words.get(word))) {
            var before = steps.subList(0, step).stream().filter(BUILDS.asPredicate()).toList();
            return Optional.of(
                new TestScript(
                    runner,
                    before,
                    unwrapped(words.subList(0, word + 1)),
                    wanted(words.subList(word + 1, words.size()))));
          }
        }
      }
    }
    return Optional.empty();
  }

  /// For a package whose script, if it has one, names no runner.
  static Optional<TestScript> implied(Manifest manifest) {
    return RUNNERS.stream()
        .filter(runner -> runner.isUsedBy(manifest))
        .findFirst()
        .map(runner -> new TestScript(runner, List.of(), List.of(runner.invocation()), List.of()));
  }

  String command() {
    return line(runner instanceof Vitest ? "run" : "", options, "");
  }

  String reportingCommand(Job job) {
    var kept = new ArrayList<String>();
    for (int i = 0; i < options.size(); i++) {
      boolean isValue = i > 0 && TAKES_PATH.matcher(options.get(i - 1)).matches();
      if (job.files().isEmpty() || isValue || !namesTests(options.get(i), job.project())) {
        kept.add(options.get(i));
      }
    }
    return line(runner.reportingOptions(job), kept, runner.selection(job));
  }

  private String line(String first, List<String> middle, String last) {
    var words = Stream.of(start, List.of(first), middle, List.of(last)).flatMap(List::stream);
    var own = words.filter(word -> !word.isEmpty()).collect(Collectors.joining(" "));
    return Stream.concat(before.stream(), Stream.of(own)).collect(Collectors.joining(" && "));
  }

  private static boolean namesTests(String word, Project project) {
    var path = word.replaceAll("['\"]|^\\./|/$", "");
    return !path.startsWith("-")
        && (path.contains("*") || path.contains("/") || path.equals(".") || project.has(path));
  }

  /// Leaves out launchers and coverage tools, but not variables or `node` with its options.
  private static List<String> unwrapped(List<String> words) {
    var kept = new ArrayList<String>();
    boolean measuring = false;
    for (int i = 0; i < words.size(); i++) {
      var word = words.get(i);
      boolean program = i == words.size() - 1 || word.matches("node|tsx");
      measuring = word.matches("nyc|c8|istanbul") || (measuring && !program);
      if (!measuring && !WRAPPER.matcher(word).matches()) {
        kept.add(word);
      }
    }
    return wanted(kept);
  }

  private static List<String> wanted(List<String> options) {
    var kept = new ArrayList<String>();
    var previous = "";
    for (var word : options) {
      if (word.matches("\\|+|\\d?>.*")) {
        break;
      }
      if (!UNWANTED_SWITCH.matcher(word).matches()
          && !UNWANTED_PAIR.matcher(previous + " " + word).matches()) {
        kept.add(word);
      }
      previous = word;
    }
    return kept;
  }
}
