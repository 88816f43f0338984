package dev.surety.rules.ci;

import dev.surety.rules.ci.Tool.Purpose;
import dev.surety.rules.structure.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// The checks of a Maven build: its tests, and the plugins that are bound to it.
final class Maven {
  static final List<String> JVM = List.of("java", "kt", "scala", "groovy");

  /// @param name the artifact's id without `maven` and `plugin`
  /// @param skips properties that switch it off
  /// @param tolerances properties that hide its failure when true, or with a `!` when false
  private record Plugin(String name, Purpose purpose, String skips, String tolerances) {}

  private static final String IGNORE = "maven.test.failure.ignore testFailureIgnore";
  private static final List<Plugin> PLUGINS =
      List.of(
          new Plugin(
              "surefire", Purpose.TEST, "skipTests maven.test.skip maven.test.skip.exec", IGNORE),
          new Plugin("failsafe", Purpose.TEST, "skipTests skipITs maven.test.skip", IGNORE),
          new Plugin("jacoco", Purpose.COVERAGE, "jacoco.skip", "!jacoco.haltOnFailure"),
          new Plugin("checkstyle", Purpose.LINT, "checkstyle.skip", "!checkstyle.failOnViolation"),
          new Plugin("pmd", Purpose.LINT, "pmd.skip", "!pmd.failOnViolation"),
          new Plugin("spotbugs", Purpose.LINT, "spotbugs.skip", "!spotbugs.failOnError"),
          new Plugin("spotless", Purpose.FORMAT, "spotless.skip spotless.check.skip", ""),
          new Plugin("enforcer", Purpose.LINT, "enforcer.skip", "!enforcer.fail"),
          new Plugin("animal-sniffer", Purpose.LINT, "animal.sniffer.skip", ""),
          new Plugin("japicmp", Purpose.LINT, "japicmp.skip", ""),
          new Plugin("dependency-check", Purpose.AUDIT, "dependency-check.skip", ""));
  private static final Pattern PROFILES =
      Pattern.compile("(?<!\\S)(?:-P ?|--activate-profiles[ =])(\\S+)");
  private static final List<String> SKIP_SETTINGS =
      List.of("skip", "skipTests", "skipExec", "skipITs");
  private static final List<String> TOLERANCE_SETTINGS =
      List.of("testFailureIgnore", "!failOnViolation", "!haltOnFailure", "!failOnError", "!fail");

  private record Property(String value, Spot spot, boolean isArgument) {}

  private final Survey survey;
  private final Spot pom;
  private final List<Node> sections = new ArrayList<>();
  private final Map<String, Property> properties = new HashMap<>();

  private Maven(Survey survey, Route route, List<String> arguments, Spot call) {
    this.survey = survey;
    pom = new Spot(route.resolve("pom.xml"), 1);
    var project = survey.document(pom.path());
    sections.add(project);
    var chosen =
        PROFILES
            .matcher(String.join(" ", arguments))
            .results()
            .flatMap(option -> Stream.of(option.group(1).split(",", -1)))
            .toList();
    for (var profile : project.get("profiles").children()) {
      var activation = profile.get("activation");
      if (activation.get("activeByDefault").isTrue()
          || activation.get("property", "name").text().startsWith("!")
          || chosen.contains(profile.get("id").text())) {
        sections.add(profile);
      }
    }
    for (var section : sections) {
      for (var entry : section.get("properties").children()) {
        properties.put(entry.name(), new Property(entry.text(), pom.at(entry), false));
      }
    }
    var config = new Spot(route.resolve(".mvn/maven.config"), 1);
    var lines = survey.text(config.path()).lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      define(
          lines.get(i).startsWith("#") ? List.of() : List.of(lines.get(i).split("\\s+", -1)),
          config.down(i),
          false);
    }
    define(arguments, call, true);
  }

  static void read(Survey survey, String path) {
    var route = Route.beside(path, "");
    survey.job(route);
    var maven = new Maven(survey, route, List.of(), new Spot(path, 1));
    boolean hasTests =
        route.folder().isEmpty()
            || survey.tree().has(route.resolve("src/test"))
            || maven.sections.getFirst().get("modules").exists();
    PLUGINS.stream()
        .filter(plugin -> hasTests || plugin.purpose() != Purpose.TEST)
        .forEach(
            plugin -> maven.add(plugin, plugin.name().equals("surefire"), Optional.empty(), route));
  }

  static boolean call(Survey survey, List<String> words, Spot spot, Route outer) {
    var arguments = new ArrayList<>(words);
    for (var variable : List.of("MAVEN_ARGS", "MAVEN_OPTS")) {
      arguments.addAll(List.of(outer.variables().getOrDefault(variable, "").split("\\s+", -1)));
    }
    var route =
        outer.ignoring(
            arguments.contains("-fn") || arguments.contains("--fail-never"),
            "`--fail-never` hides its result",
            spot);
    var maven = new Maven(survey, route, arguments, spot);
    boolean verifies = arguments.stream().anyMatch(word -> word.matches("verify|install|deploy"));
    boolean tests =
        verifies
            || arguments.stream().anyMatch(word -> word.matches("(integration-)?test|package"));
    for (var plugin : PLUGINS) {
      boolean called =
          (tests && plugin.name().equals("surefire"))
              || arguments.stream()
                  .anyMatch(word -> word.matches(plugin.name() + ":(check|test|verify|enforce)"));
      if (called || verifies || (tests && maven.runsEarly(plugin))) {
        maven.add(plugin, called, Optional.of(spot), route);
      }
    }
    return true;
  }

  private void define(List<String> arguments, Spot spot, boolean isArgument) {
    for (var word : arguments) {
      if (word.startsWith("-D")) {
        var pair = word.substring(2).split("=", 2);
        properties.put(pair[0], new Property(pair.length > 1 ? pair[1] : "true", spot, isArgument));
      }
    }
  }

  private List<Node> declarations(Plugin plugin, String... path) {
    return sections.stream()
        .flatMap(section -> section.get(path).children().stream())
        .filter(node ->
            node.get("artifactId")
                .text()
                .replaceAll("-?(maven|plugin)-?", "")
                .equals(plugin.name()))
        .toList();
  }

  private boolean runsEarly(Plugin plugin) {
    return declarations(plugin, "build", "plugins").stream()
        .flatMap(Node::descendants)
        .anyMatch(
            node -> node.name().equals("phase") && node.text().matches("validate|compile|test"));
  }

  private void add(Plugin plugin, boolean isCalled, Optional<Spot> call, Route route) {
    var bound = declarations(plugin, "build", "plugins");
    var declared = new ArrayList<>(declarations(plugin, "build", "pluginManagement", "plugins"));
    declared.addAll(bound);
    var shared = declared.stream().map(node -> node.get("configuration")).toList();
    var executions =
        new ArrayList<>(
            declared.stream()
                .flatMap(node -> node.get("executions").children().stream())
                .filter(run ->
                    run.get("goals").texts().stream()
                            .anyMatch(goal -> goal.matches("check|test|verify|enforce|cmp"))
                        || run.get("id").text().equals("default-test"))
                .filter(_ -> isCalled || !bound.isEmpty())
                .toList());
    if (isCalled
        && executions.stream().noneMatch(run -> run.get("id").text().equals("default-test"))) {
      executions.addFirst(Node.MISSING);
    }
    for (var execution : executions) {
      var configurations = new ArrayList<>(shared);
      configurations.add(execution.get("configuration"));
      var phase = execution.get("phase");
      boolean unbound = phase.exists() && phase.text().matches("none|never|");
      var spot =
          call.orElse(
              pom.at(declared.isEmpty() ? execution : declared.getLast().get("artifactId")));
      survey.add(
          new Tool(plugin.name(), plugin.purpose(), JVM),
          spot,
          configured(
              plugin,
              configurations,
              route.skipping(unbound, "it is bound to no phase", pom.at(phase))));
    }
  }

  private Route configured(Plugin plugin, List<Node> configurations, Route outer) {
    var settings = new HashMap<>(properties);
    settings
        .keySet()
        .retainAll(
            List.of((plugin.skips() + " " + plugin.tolerances()).replace("!", "").split(" ", -1)));
    for (var configuration : configurations) {
      for (var entry : configuration.children()) {
        var literal = new Property(entry.text(), pom.at(entry), false);
        settings.put(
            entry.name(),
            properties.getOrDefault(entry.text().replaceFirst("^\\$\\{(.*)}$", "$1"), literal));
      }
    }
    var route = outer;
    var skips =
        Stream.concat(SKIP_SETTINGS.stream(), Stream.of(plugin.skips().split(" ", -1))).toList();
    var tolerances =
        Stream.concat(TOLERANCE_SETTINGS.stream(), Stream.of(plugin.tolerances().split(" ", -1)));
    for (var name : Stream.concat(skips.stream(), tolerances).distinct().toList()) {
      var key = name.replace("!", "");
      var setting = settings.get(key);
      var harmful = name.startsWith("!") ? "false" : "true";
      if (setting != null && setting.value().equalsIgnoreCase(harmful)) {
        var off = setting.isArgument() ? Obstacle.Kind.DISARMED : Obstacle.Kind.SWITCHED_OFF;
        var kind = skips.contains(name) ? off : Obstacle.Kind.FAILURE_IGNORED;
        route = route.past(Obstacle.always(kind, "`" + key + "` is " + harmful, setting.spot()));
      }
    }
    return route;
  }
}
