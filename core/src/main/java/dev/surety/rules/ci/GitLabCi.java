package dev.surety.rules.ci;

import dev.surety.rules.ci.Tool.Purpose;
import dev.surety.rules.structure.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A GitLab pipeline, with its local includes, `extends` and `!reference`s resolved.
final class GitLabCi {
  static final String FILE = ".gitlab-ci.yml";

  private static final int MAX_DEPTH = 12;
  private static final Set<String> KEYWORDS =
      Set.of(
          "default",
          "include",
          "stages",
          "variables",
          "workflow",
          "spec",
          "image",
          "services",
          "cache",
          "before_script",
          "after_script");

  /// A key of a job, with the file that it came from.
  record Setting(Node node, String path) {
    Spot spot() {
      return new Spot(path, node.line());
    }
  }

  private final Survey survey;
  private final Map<String, List<Setting>> entries = new LinkedHashMap<>();
  private final Set<String> files = new HashSet<>();

  private GitLabCi(Survey survey) {
    this.survey = survey;
  }

  static void read(Survey survey) {
    read(survey, Node.scalar("", FILE, 1), Optional.empty());
  }

  private static void read(Survey survey, Node include, Optional<Route> parent) {
    var pipeline = new GitLabCi(survey);
    pipeline.include(include, FILE, 0);
    for (var name : pipeline.entries.keySet()) {
      if (!KEYWORDS.contains(name) && survey.spend()) {
        pipeline.job(name, parent);
      }
    }
  }

  private void include(Node includes, String from, int depth) {
    for (var item : includes.kind() == Node.Kind.LIST ? includes.children() : List.of(includes)) {
      var local = item.get("local").or(item).text().replaceFirst("^\\.?/", "");
      if (local.contains("*")) {
        var filter = new PathFilter(List.of(local), false, new Spot(from, 1)).admits();
        survey.tree().files().keySet().stream().filter(filter).forEach(path -> load(path, depth));
      } else if (item.exists() && (local.isEmpty() || local.contains("://"))) {
        var name = String.join(" ", item.get("file").or(item).texts()).replaceFirst("@.*", "");
        survey.add(
            Tool.of(name, Purpose.OPAQUE), new Spot(from, item.line()), Route.from(from, ""));
      } else if (item.exists()) {
        load(local, depth);
      }
    }
  }

  private void load(String path, int depth) {
    if (depth < MAX_DEPTH && files.add(path)) {
      var root = survey.document(path);
      include(root.get("include"), path, depth + 1);
      for (var entry : root.children()) {
        entries.computeIfAbsent(entry.name(), _ -> new ArrayList<>()).add(new Setting(entry, path));
      }
    }
  }

  /// A job's keys, its own over those it extends.
  private Map<String, Setting> settings(String name, int depth) {
    var own = new HashMap<String, Setting>();
    for (var definition : entries.getOrDefault(name, List.of())) {
      definition.node().children().forEach(key -> merge(own, new Setting(key, definition.path())));
    }
    var all = new HashMap<String, Setting>();
    var parents = own.get("extends");
    if (parents != null && depth < MAX_DEPTH && survey.spend()) {
      for (var parent : parents.node().texts()) {
        settings(parent, depth + 1).values().forEach(setting -> merge(all, setting));
      }
    }
    own.values().forEach(setting -> merge(all, setting));
    return all;
  }

  private static void merge(Map<String, Setting> settings, Setting later) {
    settings.merge(
        later.node().name(),
        later,
        (earlier, _) -> {
          var both =
              Stream.concat(earlier.node().children().stream(), later.node().children().stream());
          return earlier.node().isTable() && later.node().isTable()
              ? new Setting(
                  Node.table(later.node().name(), both.toList(), later.node().line()), later.path())
              : later;
        });
  }

  /// The items of a list, with nested lists and references spliced in.
  private List<Setting> items(@Nullable Setting list, int depth) {
    if (list == null || !list.node().exists() || depth > MAX_DEPTH || !survey.spend()) {
      return List.of();
    }
    var node = list.node();
    if (node.text().equals("!reference") && node.children().size() > 1) {
      return items(settings(node.texts().getFirst(), 0).get(node.texts().get(1)), depth + 1);
    }
    return node.kind() == Node.Kind.LIST
        ? node.children().stream()
            .flatMap(item -> items(new Setting(item, list.path()), depth + 1).stream())
            .toList()
        : List.of(list);
  }

  private void job(String name, Optional<Route> parent) {
    var definition = Objects.requireNonNull(entries.get(name)).getLast();
    var job = new HashMap<>(settings("default", 0));
    job.putAll(settings(name, 0));
    Function<String, Setting> key =
        wanted -> job.getOrDefault(wanted, new Setting(Node.MISSING, definition.path()));
    var route = parent.orElse(Route.from(FILE, name.replaceFirst("^\\.", "")));
    for (var variables : entries.getOrDefault("variables", List.of())) {
      route = route.with("", variables.node());
    }
    route =
        route
            .with("", key.apply("variables").node())
            .on(String.join(" ", key.apply("image").node().texts()))
            .skipping(
                name.startsWith("."),
                "a name that starts with a dot hides the job",
                definition.spot());
    var rules =
        new GitLabRules(
            items(settings("workflow", 0).get("rules"), 0), items(job.get("rules"), 0), key);
    var start = rules.apply(route);
    var trigger = key.apply("trigger");
    if (trigger.node().exists()) {
      start
          .entering(name)
          .ifPresent(inner -> read(survey, trigger.node().get("include"), Optional.of(inner)));
    }
    for (var base : key.apply("extends").node().texts()) {
      if (!entries.containsKey(base) && !job.containsKey("script")) {
        survey.opaque(base, definition.spot(), start);
      }
    }
    survey.named(
        name,
        () ->
            script(
                Stream.of("before_script", "script")
                    .flatMap(part -> items(job.get(part), 0).stream())
                    .toList(),
                start));
    var late = key.apply("after_script");
    script(items(late, 0), start.ignoring(true, "`after_script` cannot fail a job", late.spot()));
  }

  /// The lines of a job share one shell, in which `cd`, `set +e` and `exit` carry on.
  private void script(List<Setting> lines, Route route) {
    Shell.run(
        survey,
        lines.stream().map(line -> Shell.Part.of(line.node(), line.path())).toList(),
        "-e -o pipefail",
        route);
  }
}
