package dev.surety.testrun;

import dev.surety.base.FileRole;
import dev.surety.base.Host;
import dev.surety.config.Config;
import dev.surety.config.TestSettings;
import dev.surety.git.Tree;
import dev.surety.sandbox.Sandbox;
import dev.surety.testrun.go.Go;
import dev.surety.testrun.go.GoTest;
import dev.surety.testrun.jvm.Gradle;
import dev.surety.testrun.jvm.GradleTests;
import dev.surety.testrun.jvm.Maven;
import dev.surety.testrun.jvm.Surefire;
import dev.surety.testrun.node.JavaScriptTests;
import dev.surety.testrun.node.Node;
import dev.surety.testrun.python.Pytest;
import dev.surety.testrun.python.Python;
import dev.surety.testrun.rust.Cargo;
import dev.surety.testrun.rust.CargoTest;
import dev.surety.testrun.suite.CustomCommand;
import dev.surety.testrun.suite.Ecosystem;
import dev.surety.testrun.suite.Framework;
import dev.surety.testrun.suite.Project;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/// Finds a tree's tests. A new runner is a class and a line in the constructor.
final class Suites {
  private record Runner(Framework framework, Ecosystem ecosystem) {}

  private final Config config;
  private final List<Runner> runners;

  Suites(Host host, Config config, Sandbox sandbox) {
    this.config = config;
    var maven = new Maven(host);
    var gradle = new Gradle(host);
    runners =
        List.of(
            new Runner(new Pytest(), new Python(host, sandbox)),
            new Runner(new Surefire(maven), maven),
            new Runner(new GradleTests(gradle), gradle),
            new Runner(new JavaScriptTests(), new Node(host)),
            new Runner(new GoTest(), new Go(host)),
            new Runner(new CargoTest(), new Cargo(host)));
  }

  Optional<Suite> in(Tree tree) {
    var whole = Project.of(tree);
    var setup = config.get(TestSettings.SETUP).orElse("");
    var command = config.get(TestSettings.COMMAND);
    if (command.isEmpty()) {
      return detect(whole, setup);
    }
    var named = ecosystems(each -> each.isNamedIn(command.get() + "\n" + setup));
    var used = named.isEmpty() ? ecosystems(each -> each.isUsedBy(whole)) : named;
    return Optional.of(new Suite(whole, new CustomCommand(command.get()), used));
  }

  /// The toolchains for any `command`: those of the tree's tests, and those that it names.
  Suite around(Tree tree, String command) {
    var tests = in(tree);
    var project = tests.map(Suite::project).orElseGet(() -> Project.of(tree));
    var ofTests = tests.map(Suite::ecosystems).orElse(List.of());
    var used = ecosystems(each -> ofTests.contains(each) || each.isNamedIn(command));
    return new Suite(project, new CustomCommand(command), used);
  }

  boolean belongsToAnEcosystem(String program) {
    return !ecosystems(each -> each.isNamedIn(program)).isEmpty();
  }

  /// The runner with the most test files, at the root or else in a folder just below it.
  private Optional<Suite> detect(Project whole, String setup) {
    var folders =
        whole.tree().list("").entrySet().stream()
            .filter(entry -> entry.getValue().isFolder())
            .map(entry -> entry.getKey() + "/")
            .filter(folder -> FileRole.of(folder + "file") == FileRole.SOURCE)
            .toList();
    var found = new ArrayList<Suite>();
    for (var runner : runners) {
      var projects = new ArrayList<Project>();
      if (!runner.ecosystem().isUsedBy(whole)) {
        folders.stream()
            .filter(
                folder -> runner.ecosystem().isUsedBy(new Project(whole.tree(), folder, Map.of())))
            .forEach(folder -> projects.add(whole.within(folder)));
      }
      projects.add(whole);
      var used = ecosystems(each -> each.equals(runner.ecosystem()) || each.isNamedIn(setup));
      projects.stream()
          .filter(runner.framework()::isUsedBy)
          .forEach(project -> found.add(new Suite(project, runner.framework(), used)));
    }
    return found.stream().max(Comparator.comparingLong(Suite::size));
  }

  private List<Ecosystem> ecosystems(Predicate<Ecosystem> wanted) {
    return runners.stream().map(Runner::ecosystem).filter(wanted).toList();
  }
}
