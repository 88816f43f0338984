package dev.surety.testrun;

import dev.surety.base.Host;
import dev.surety.base.Json;
import dev.surety.base.Secrets;
import dev.surety.config.Config;
import dev.surety.config.TestSettings;
import dev.surety.process.Finished;
import dev.surety.sandbox.Sandbox;
import dev.surety.testrun.suite.Project;
import dev.surety.testrun.suite.Provision;
import dev.surety.testrun.suite.Setup;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/// What set-up and test runs have in common: the machine, the settings and the sandbox.
record Surroundings(Host host, Config config, Sandbox sandbox) {
  private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]*m");

  /// The variables of `[test] env`.
  Map<String, String> variables() {
    var variables = new TreeMap<String, String>();
    for (var setting : config.get(TestSettings.ENV)) {
      var parts = setting.split("=", 2);
      var value = parts.length == 2 ? Optional.of(parts[1]) : host.variable(setting);
      value.ifPresent(text -> variables.put(parts[0], text));
    }
    return variables;
  }

  /// Text that changes when a run would see other variables, or another sandbox.
  String identity() {
    return Json.write(List.of(sandbox.name(), Sandbox.inherited(host), variables()));
  }

  /// Hides the user's checkout, its history and every other run.
  Provision provision(Project project, Path writable) {
    var repository = project.tree().repository();
    var secluded =
        new ArrayList<>(List.of(repository.root(), repository.commonDirectory(), host.cache()));
    if (repository.commonDirectory().endsWith(".git")) {
      secluded.add(Objects.requireNonNull(repository.commonDirectory().getParent()));
    }
    return new Provision(host, writable, secluded);
  }

  /// Sends what would be installed for the whole user into the set-up, and finds it there.
  static void useTools(Setup setup, Provision provision) {
    provision.putOnPath(setup.files().resolve("bin"));
    provision.set("npm_config_prefix", setup.files());
    provision.set("CARGO_INSTALL_ROOT", setup.files());
    provision.set("GOBIN", setup.files().resolve("bin"));
    provision.set("GEM_HOME", setup.files());
  }

  /// All that a program printed, free of credentials. The sandbox itself uses standard error.
  static String output(Finished finished) {
    var text = finished.stdout().text() + finished.stderr().text();
    return Secrets.redact(COLOUR.matcher(text).replaceAll(""));
  }
}
