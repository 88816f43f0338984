package dev.surety.testrun.node;

import dev.surety.base.Glob;
import dev.surety.testrun.suite.Job;
import dev.surety.testrun.suite.Project;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/// A `package.json`. One that is missing or broken reads as empty.
record Manifest(Project project, JsonNode json) {
  private static final Pattern CALLS_SCRIPT =
      Pattern.compile(
          "(?:npm|pnpm|yarn)(?: run(?:-script)?)?(?: -s| --silent)? ([\\w:.-]+)(?: --(?= |$))?(.*)");

  static Manifest of(Project project) {
    return parse(project, project.text("package.json"));
  }

  static Manifest parse(Project project, String text) {
    return new Manifest(project, Job.json(text).orElse(MissingNode.getInstance()));
  }

  /// The range of every dependency, by name.
  Map<String, String> dependencies() {
    var ranges = new TreeMap<String, String>();
    for (var kind : List.of("dependencies", "devDependencies", "optionalDependencies")) {
      json.path(kind).forEachEntry((name, range) -> ranges.put(name, range.asString("")));
    }
    return ranges;
  }

  String script(String name) {
    return json.path("scripts").path(name).asString("");
  }

  /// The single commands of a script, with the scripts that it calls written out.
  List<String> steps(String name) {
    return steps(name, "", new HashSet<>());
  }

  /// The folders of the workspace's packages, each with a closing slash.
  List<String> members() {
    var listed = json.path("workspaces");
    var patterns = new ArrayList<String>();
    (listed.isObject() ? listed.path("packages") : listed)
        .forEach(item -> patterns.add(item.asString("")));
    Pattern.compile("(?m)^packages:((?:.*\\n?)(?:^[\\s#-].*\\n?){0,500})")
        .matcher(project.text("pnpm-workspace.yaml"))
        .results()
        .flatMap(list ->
            Pattern.compile("[^\\s,'\"\\[\\]]{2,}")
                .matcher(list.group(1).replaceAll("#.*", ""))
                .results())
        .forEach(item -> patterns.add(item.group()));
    var included = globs(patterns.stream().filter(pattern -> !pattern.startsWith("!")));
    var excluded =
        globs(
            patterns.stream().filter(pattern -> pattern.startsWith("!")).map(p -> p.substring(1)));
    return project.foldersWith("package.json").stream()
        .filter(folder -> !folder.isEmpty() && Glob.anyMatches(included, folder + "package.json"))
        .filter(folder -> !Glob.anyMatches(excluded, folder + "package.json"))
        .toList();
  }

  /// Whether importing the package leads to a file that only its `build` script makes.
  boolean isImportedBuilt() {
    var entries = json.has("exports") ? json.path("exports") : json.path("main");
    return !script("build").isEmpty()
        && Pattern.compile("\"(?:\\./)?([^\"*/.]+/)?[^\"*]*(?<!\\.d)\\.[cm]?js\"")
            .matcher(entries.toString())
            .results()
            .map(entry -> entry.group().replaceAll("^\"(\\./)?|\"$", ""))
            .anyMatch(path -> !project.has(path));
  }

  private List<String> steps(String name, String more, Set<String> seen) {
    var steps = new ArrayList<String>();
    if (seen.add(name)) {
      for (var step : (script(name) + more).split("&&|;", -1)) {
        var call = CALLS_SCRIPT.matcher(step.strip());
        if (call.matches() && !script(call.group(1)).isEmpty()) {
          steps.addAll(steps(call.group(1), call.group(2), seen));
        } else if (!step.isBlank()) {
          steps.add(step.strip());
        }
      }
    }
    return steps;
  }

  private static List<Glob> globs(Stream<String> patterns) {
    return patterns
        .filter(pattern -> pattern.matches("[\\w@*./-]+"))
        .map(pattern -> new Glob(pattern.replaceFirst("/$", "") + "/package.json"))
        .toList();
  }
}
