package dev.surety.testrun;

import dev.surety.base.Host;
import dev.surety.config.Config;
import dev.surety.config.TestSettings;
import dev.surety.git.Tree;
import dev.surety.sandbox.Sandbox;
import java.util.List;
import java.util.Optional;

/// What can be told about a tree's tests without running anything.
///
/// @param folder where the project lies; empty for the root
public record Detected(String runner, String folder, long testFiles, List<String> missingPrograms) {
  public static Optional<Detected> in(Tree tree, Host host, Config config) {
    return new Suites(host, config, Sandbox.require(host, true))
        .in(tree)
        .map(suite ->
            new Detected(
                suite.name(),
                suite.project().folder(),
                suite.size(),
                suite.ecosystems().stream()
                    .flatMap(each -> each.programs(suite.project()).stream())
                    .filter(program -> host.find(program).isEmpty())
                    .toList()));
  }

  /// Whether set-up might provide `program` on a machine that lacks it.
  public static boolean maySetUp(String program, Host host, Config config) {
    return config.get(TestSettings.SETUP).isPresent()
        || (!program.contains("/")
            && new Suites(host, config, Sandbox.require(host, true)).belongsToAnEcosystem(program));
  }
}
