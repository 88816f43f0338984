package dev.surety.duo;

import dev.surety.base.Json;
import dev.surety.base.UserError;
import dev.surety.config.Config;
import dev.surety.config.DuoSettings;
import dev.surety.git.Tree;
import dev.surety.rules.structure.Documents;
import dev.surety.rules.structure.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// The image and commands of the CI job that runs the tests, for the shadow's pipelines and flows.
///
/// @param extras the job's `services` and `tags`
record Toolchain(
    String image,
    Map<String, String> variables,
    List<String> setup,
    List<String> script,
    Map<String, Object> extras) {
  /// On the shadow's default branch, where it also marks the project as Surety's.
  static final String PIPELINE = ".surety-shadow.yml";

  static final String AGENT_CONFIG = ".gitlab/duo/agent-config.yml";

  /// Printed once set-up is over, so that a log tells a failed set-up from failed tests.
  static final String TESTS_BEGIN = "Surety: the tests begin";

  private static final String SOURCE = ".gitlab-ci.yml";
  private static final int DEEPEST_EXTENDS = 11;

  /// `today` is the head's tree: as with the settings, today's CI serves every past commit.
  static Toolchain of(Tree today, Config config) {
    var root = today.text(SOURCE).flatMap(Documents::yaml).orElse(Node.MISSING);
    var layers = new ArrayList<>(lineage(root, testJob(root, config), 0));
    layers.addAll(List.of(root.get("default"), root));
    var variables = new TreeMap<String, String>();
    for (var layer : layers) {
      layer
          .get("variables")
          .children()
          .forEach(variable ->
              variables.putIfAbsent(variable.name(), variable.get("value").or(variable).text()));
    }
    var image = inherited(layers, "image");
    var extras = new TreeMap<String, Object>();
    Stream.of("services", "tags")
        .map(key -> inherited(layers, key))
        .filter(Node::exists)
        .forEach(node -> extras.put(node.name(), plain(node)));
    var toolchain =
        new Toolchain(
            config
                .get(DuoSettings.IMAGE)
                .orElseGet(() -> expand(image.get("name").or(image).text(), variables)),
            variables,
            config
                .get(DuoSettings.SETUP)
                .orElseGet(() -> lines(inherited(layers, "before_script"))),
            config.get(DuoSettings.SCRIPT).orElseGet(() -> lines(inherited(layers, "script"))),
            extras);
    if (toolchain.script.isEmpty() || toolchain.image.isEmpty()) {
      throw new UserError(
          "No job with an image that runs the tests was found in " + SOURCE,
          "Name it in duo.job, or set duo.image, duo.setup and duo.script. Included files are not read.");
    }
    return toolchain;
  }

  /// The shadow's default branch. Both files are JSON, which YAML includes. `network` is an
  /// agent's.
  Map<String, String> files(List<String> network) {
    boolean open = network.equals(List.of("open"));
    var job = new TreeMap<>(extras);
    job.put("image", image);
    job.put("variables", variables);
    job.put(
        "script",
        Stream.of(setup, List.of("echo '" + TESTS_BEGIN + "'"), script)
            .flatMap(List::stream)
            .toList());
    job.put("rules", List.of(Map.of("if", "$CI_PIPELINE_SOURCE == \"merge_request_event\"")));

    var flow = new TreeMap<String, Object>(Map.of("image", image));
    var exports =
        variables.entrySet().stream()
            .filter(variable -> variable.getKey().matches("[A-Za-z_]\\w*"))
            .map(variable ->
                "export "
                    + variable.getKey()
                    + "=\""
                    + variable.getValue().replaceAll("[\"\\\\`]|\\$(?=\\()", "\\\\$0")
                    + "\"");
    Optional.of(Stream.concat(exports, setup.stream()).toList())
        .filter(lines -> !lines.isEmpty())
        .ifPresent(lines -> flow.put("setup_script", lines));
    flow.put(
        "network_policy",
        new TreeMap<>(
            Map.of(
                "include_recommended_allowed",
                open,
                "allowed_domains",
                open ? List.of() : network)));
    return Map.of(PIPELINE, written(Map.of("tests", job)), AGENT_CONFIG, written(flow));
  }

  private static String written(Object value) {
    return "# Written by Surety, which overwrites any edit.\n"
        + Json.mapper().writerWithDefaultPrettyPrinter().writeValueAsString(value)
        + "\n";
  }

  private static Node testJob(Node root, Config config) {
    var named = config.get(DuoSettings.JOB);
    if (named.filter(name -> !root.get(name).isTable()).isPresent()) {
      throw new UserError(SOURCE + " has no job named " + named.orElseThrow(), "Correct duo.job.");
    }
    return named
        .map(root::get)
        .or(() ->
            root.children().stream()
                .filter(job ->
                    job.isTable()
                        && job.name()
                            .matches(
                                "(?i)(?!\\.)(.*[^a-z])?((unit|py)?tests?|r?specs?)([^a-z].*)?"))
                .findFirst())
        .orElse(Node.MISSING);
  }

  /// A job and what it extends, the one that wins first.
  private static List<Node> lineage(Node root, Node job, int depth) {
    var layers = new ArrayList<>(List.of(job));
    for (var parent :
        depth < DEEPEST_EXTENDS ? job.get("extends").texts().reversed() : List.<String>of()) {
      lineage(root, root.get(parent), depth + 1).stream()
          .filter(layer -> !layers.contains(layer))
          .forEach(layers::add);
    }
    return layers;
  }

  private static Node inherited(List<Node> layers, String key) {
    return layers.stream()
        .map(layer -> layer.get(key))
        .filter(Node::exists)
        .findFirst()
        .orElse(Node.MISSING);
  }

  private static List<String> lines(Node script) {
    if (script.kind() == Node.Kind.LIST && script.text().equals("!reference")) {
      throw new UserError(
          "The test job's commands use !reference, which Surety does not follow",
          "Write them out in duo.setup and duo.script.");
    }
    return script.children().isEmpty()
        ? script.texts()
        : script.children().stream().flatMap(line -> lines(line).stream()).toList();
  }

  private static String expand(String text, Map<String, String> variables) {
    return Pattern.compile("\\$\\{?(\\w+)}?")
        .matcher(text)
        .replaceAll(found ->
            Matcher.quoteReplacement(variables.getOrDefault(found.group(1), found.group())));
  }

  private static Object plain(Node node) {
    if (node.isTable()) {
      var table = new TreeMap<String, Object>();
      node.children().forEach(entry -> table.put(entry.name(), plain(entry)));
      return table;
    }
    return node.kind() == Node.Kind.LIST
        ? node.children().stream().map(Toolchain::plain).toList()
        : node.text();
  }
}
