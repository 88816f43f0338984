package dev.surety.testrun.python;

import dev.surety.testrun.suite.Project;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.dataformat.toml.TomlMapper;

/// What a Python project says that its tests need.
final class Requirements {
  private static final Pattern FILE =
      Pattern.compile(
          "(tests?/)?((dev|tests?|testing)[-_])?requirements([-_.](dev|tests?|testing))?\\.txt"
              + "|requirements/(base|common|dev|tests?|testing)\\.txt");
  private static final List<String> TEST_GROUPS = List.of("test", "tests", "testing");
  private static final Pattern LOCKED =
      Pattern.compile(
          "\\[\\[package]]\\s+name = \"([^\"]+)\"\\s+version = \"([^\"]+)\"\\s+(source = \\{ registry|description)");

  private final Project project;
  private final JsonNode pyproject;

  Requirements(Project project) {
    this.project = project;
    pyproject = parse(project.text("pyproject.toml"));
  }

  /// Arguments for `pip install`, apart from the project itself.
  List<String> arguments() {
    var arguments = new ArrayList<String>();
    project
        .paths()
        .filter(FILE.asMatchPredicate())
        .forEach(file -> arguments.addAll(List.of("-r", file)));
    arguments.addAll(texts(pyproject.at("/project/dependencies")));
    var ofTests = new ArrayList<String>();
    TEST_GROUPS.forEach(name -> ofTests.addAll(group(name, 0)));
    arguments.addAll(ofTests.isEmpty() ? group("dev", 0) : ofTests);
    if (project.has("manage.py")) {
      arguments.add("pytest-django");
    }
    arguments.removeIf(argument -> argument.equals("pytest"));
    return arguments;
  }

  /// Whether only building the project can tell what it depends on.
  boolean areKnownOnlyToTheBuild() {
    return pyproject.has("project")
        ? texts(pyproject.at("/project/dynamic")).contains("dependencies")
        : project.has("setup.py") || pyproject.path("tool").has("poetry");
  }

  boolean isInstallable() {
    return pyproject.has("build-system") || project.has("setup.py");
  }

  /// The lock file's versions, as constraints for pip. A package locked twice is left free.
  String constraints() {
    var versions = new TreeMap<String, String>();
    LOCKED
        .matcher(project.text("uv.lock", "poetry.lock"))
        .results()
        .forEach(found -> versions.merge(found.group(1), "==" + found.group(2), (_, _) -> ""));
    return versions.entrySet().stream()
        .map(entry -> entry.getKey() + entry.getValue())
        .collect(Collectors.joining("\n"));
  }

  private List<String> group(String name, int depth) {
    var members = new ArrayList<String>();
    members.addAll(texts(pyproject.at("/project/optional-dependencies").path(name)));
    members.addAll(
        pyproject.at("/tool/poetry/group").path(name).path("dependencies").propertyNames());
    var listed = pyproject.path("dependency-groups").path(name);
    members.addAll(texts(listed));
    for (var item : listed) {
      if (item.has("include-group") && depth < 3) {
        members.addAll(group(item.path("include-group").asString(""), depth + 1));
      }
    }
    // An extra may name the project's other extras, which must not fetch a released copy of it.
    var own = pyproject.at("/project/name").asString("") + "[";
    members.removeIf(member -> member.startsWith(own));
    return members;
  }

  private static List<String> texts(JsonNode list) {
    return list.valueStream()
        .filter(JsonNode::isString)
        .map(JsonNode::asString)
        .filter(text -> !text.startsWith("-"))
        .toList();
  }

  private static JsonNode parse(String toml) {
    try {
      return TomlMapper.shared().readTree(toml);
    } catch (JacksonException _) {
      // pytest reads the same file, and says what is wrong with it.
      return MissingNode.getInstance();
    }
  }
}
