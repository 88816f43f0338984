package dev.surety.rules.ci;

import dev.surety.rules.structure.Node;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// How a command is reached, and all that stands on the way to it.
///
/// @param file the pipeline or manifest in which the route starts
/// @param job the job, script or target with which it starts
/// @param platform the runner or image, which tells apart jobs that run one command
/// @param calls the scripts and targets entered so far
/// @param trail the lines passed so far
record Route(
    String file,
    String job,
    String platform,
    String folder,
    Map<String, String> variables,
    List<Obstacle> obstacles,
    List<PathFilter> filters,
    List<String> calls,
    List<Spot> trail) {

  private static final int MAX_CALLS = 30;
  private static final int MAX_VARIABLES = 2_000;
  private static final int MAX_EXPANSION = 10_000;
  private static final Pattern VARIABLE =
      Pattern.compile(
          "\\$\\{\\{\\s*+(?:env\\.)?([\\w.-]++)\\s*+}}|\\$[({]([\\w@]++)(?::?-([^}]{0,200})|:\\?)?[)}]"
              + "|\\$(\\w++|@)");

  static Route from(String file, String job) {
    return new Route(file, job, "", "", Map.of(), List.of(), List.of(), List.of(), List.of());
  }

  /// A route that starts in a manifest, in its folder.
  static Route beside(String manifest, String job) {
    return from(manifest, job).in(manifest.substring(0, manifest.lastIndexOf('/') + 1));
  }

  Route on(String runner) {
    return new Route(file, job, runner, folder, variables, obstacles, filters, calls, trail);
  }

  Route in(String relative) {
    return new Route(
        file, job, platform, resolve(relative), variables, obstacles, filters, calls, trail);
  }

  Route atRoot() {
    return new Route(file, job, platform, "", variables, obstacles, filters, calls, trail);
  }

  Route with(Map<String, String> more) {
    if (variables.size() > MAX_VARIABLES) {
      return this;
    }
    var all = new HashMap<>(variables);
    all.putAll(more);
    return new Route(file, job, platform, folder, all, obstacles, filters, calls, trail);
  }

  /// Sets `$@`, `$1` and so on.
  Route withArguments(List<String> arguments) {
    var passed = new HashMap<>(Map.of("@", String.join(" ", arguments)));
    for (int i = 0; i < arguments.size(); i++) {
      passed.put(String.valueOf(i + 1), arguments.get(i));
    }
    return with(passed);
  }

  /// Takes variables from a table of values, or of tables with a `value` or `default`.
  Route with(String prefix, Node table) {
    var more = new HashMap<String, String>();
    for (var entry : table.children()) {
      var value = entry.get("value").or(entry.get("default")).or(entry);
      if (!value.isTable()) {
        more.put(prefix + entry.name(), expand(value.text()));
      }
    }
    return with(more);
  }

  Route past(Obstacle obstacle) {
    var all = plus(obstacles, obstacle);
    return new Route(file, job, platform, folder, variables, all, filters, calls, trail);
  }

  Route ignoring(boolean holds, String reason, Spot spot) {
    return holds ? past(Obstacle.always(Obstacle.Kind.FAILURE_IGNORED, reason, spot)) : this;
  }

  Route skipping(boolean holds, String reason, Spot spot) {
    return holds ? past(Obstacle.always(Obstacle.Kind.SWITCHED_OFF, reason, spot)) : this;
  }

  Route filtered(PathFilter filter) {
    var all = plus(filters, filter);
    return new Route(file, job, platform, folder, variables, obstacles, all, calls, trail);
  }

  Route via(Spot spot) {
    var all = plus(trail, spot);
    return new Route(file, job, platform, folder, variables, obstacles, filters, calls, all);
  }

  /// Empty when the call would go round in a circle.
  Optional<Route> entering(String call) {
    var all = plus(calls, call);
    return calls.contains(call) || calls.size() > MAX_CALLS
        ? Optional.empty()
        : Optional.of(
            new Route(file, job, platform, folder, variables, obstacles, filters, all, trail));
  }

  /// A path from the repository's root. One that starts with an unknown variable is taken to start
  /// at the root, which is what such variables mostly hold.
  String resolve(String relative) {
    var path = expand(relative);
    var full =
        path.startsWith("$")
            ? path.substring(path.contains("/") ? path.indexOf('/') : path.length())
            : folder + "/" + path;
    var parts = new ArrayDeque<String>();
    for (var part : full.split("/", -1)) {
      if (part.equals("..")) {
        parts.pollLast();
      } else if (!part.isEmpty() && !part.equals(".")) {
        parts.add(part);
      }
    }
    return String.join("/", parts);
  }

  /// Fills in the variables that are known, in the notations of the shell, make and GitHub.
  String expand(String text) {
    if (!text.contains("$")) {
      return text;
    }
    var expanded = new StringBuilder();
    var use = VARIABLE.matcher(text);
    while (use.find() && expanded.length() < MAX_EXPANSION) {
      var name = Stream.of(use.group(1), use.group(2), use.group(4)).filter(Objects::nonNull);
      var fallback = Objects.requireNonNullElse(use.group(3), use.group());
      var value = variables.getOrDefault(name.findFirst().orElseThrow(), fallback);
      use.appendReplacement(expanded, Matcher.quoteReplacement(value));
    }
    use.appendTail(expanded);
    return expanded.length() < MAX_EXPANSION ? expanded.toString() : text;
  }

  private static <T> List<T> plus(List<T> items, T item) {
    return Stream.concat(items.stream(), Stream.of(item)).toList();
  }
}
