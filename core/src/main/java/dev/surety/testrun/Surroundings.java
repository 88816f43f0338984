package dev.surety.testrun;

import dev.surety.base.Host;
import dev.surety.base.Json;
import dev.surety.base.Secrets;
import dev.surety.config.Config;
import dev.surety.config.TestSettings;
import dev.surety.process.Finished;
import dev.surety.sandbox.Sandbox;
import dev.surety.testrun.jvm.JvmBuild;
import dev.surety.testrun.suite.CustomCommand;
import dev.surety.testrun.suite.Provision;
import dev.surety.testrun.suite.Reach;
import dev.surety.testrun.suite.Setup;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/// What set-up and test runs have in common: the machine, the settings and the sandbox.
record Surroundings(Host host, Config config, Sandbox sandbox) {
  private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]*m");

  private static final Pattern JAVA = Pattern.compile("(?i)\\bjavac?(\\b|_)");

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
  String identity(Suite suite) {
    return Json.write(List.of(sandbox.name(), Sandbox.inherited(hostFor(suite)), variables()));
  }

  /// Tests that use no JVM are not told of one, so choosing another JDK does not run them again.
  private Host hostFor(Suite suite) {
    var commands =
        config.get(TestSettings.SETUP).orElse("")
            + " "
            + config.get(TestSettings.SERVICES)
            + (suite.framework() instanceof CustomCommand(var command) ? command : "");
    if (suite.ecosystems().isEmpty()
        || suite.ecosystems().stream().anyMatch(JvmBuild.class::isInstance)
        || JAVA.matcher(commands).find()) {
      return host;
    }
    var environment = new HashMap<>(host.environment());
    List.of("JAVA_HOME", "MAVEN_HOME", "M2_HOME", "GRADLE_HOME").forEach(environment::remove);
    return new Host(environment, host.clock());
  }

  /// Hides the user's checkout, its history and every other run.
  Provision provision(Suite suite, Path writable, Reach reach) {
    var repository = suite.project().tree().repository();
    var secluded =
        new ArrayList<>(List.of(repository.root(), repository.commonDirectory(), host.cache()));
    if (repository.commonDirectory().endsWith(".git")) {
      secluded.add(Objects.requireNonNull(repository.commonDirectory().getParent()));
    }
    return new Provision(hostFor(suite), writable, secluded, reach);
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
