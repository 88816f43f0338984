package dev.surety.cli.init;

import dev.surety.agent.Agent;
import dev.surety.agent.Agents;
import dev.surety.base.Host;
import dev.surety.base.Json;
import dev.surety.base.Plural;
import dev.surety.config.Areas;
import dev.surety.config.Config;
import dev.surety.git.Tree;
import dev.surety.testrun.Detected;

/// A first `surety.toml`. What is detected stays a comment, so that it keeps following the
/// repository.
final class StarterSettings {
  private static final int SHOWN_AREAS = 8;

  private StarterSettings() {}

  static String of(Tree tree, Host host) {
    return "# Surety's settings. All are optional; `surety doctor` shows what is in effect.\n\n"
        + String.join("\n", tests(tree, host), areas(tree), agents(host));
  }

  private static String tests(Tree tree, Host host) {
    var detected =
        Detected.in(tree, host, Config.DEFAULTS)
            .map(tests ->
                "Detected: %s%s, with %s. Set these only to run the tests another way."
                    .formatted(
                        tests.runner(),
                        tests.folder().isEmpty() ? "" : " in " + Json.write(tests.folder()),
                        Plural.of(tests.testFiles(), "test file")))
            .orElse("No test runner was detected. Trials and `verify --run` need a command.");
    return """
    [test]
    # %s
    # setup = "make deps"
    # command = "make test JUNIT={report} FILES='{files}'"
    """
        .formatted(detected);
  }

  private static String areas(Tree tree) {
    var areas = Areas.of(Config.DEFAULTS, () -> tree.files().keySet()).patterns();
    var text = new StringBuilder("[areas]\n# An agent gets a verdict for each area. ");
    if (areas.isEmpty()) {
      return text + "The source layout suggests none.\n# billing = [\"src/billing/**\"]\n";
    }
    text.append("Naming any replaces all that the source layout suggests:\n");
    areas.entrySet().stream()
        .limit(SHOWN_AREAS)
        .forEach(area ->
            text.append("# ")
                .append(key(area.getKey()))
                .append(" = ")
                .append(Json.write(area.getValue()))
                .append('\n'));
    return text
        + (areas.size() > SHOWN_AREAS ? "# And " + (areas.size() - SHOWN_AREAS) + " more.\n" : "");
  }

  private static String agents(Host host) {
    var installed = Agents.installed(host, Config.DEFAULTS).stream().map(Agent::name).toList();
    if (installed.isEmpty()) {
      return """
      # No agent's CLI was found. Any program can be an agent: prompt on stdin, claim on stdout.
      # [agents.mine]
      # backend = "command"
      # command = ["my-agent", "--headless"]
      """;
    }
    return """
    [roles]
    # Found on PATH: %s. Try one with `surety trial --agent %s`.
    builder = "%s"
    %sreviewer = "%s"
    """
        .formatted(
            String.join(", ", installed),
            installed.getFirst(),
            installed.getFirst(),
            installed.size() > 1 ? "" : "# ",
            installed.get(Math.min(1, installed.size() - 1)));
  }

  private static String key(String name) {
    return name.matches("[\\w-]+") ? name : Json.write(name);
  }
}
