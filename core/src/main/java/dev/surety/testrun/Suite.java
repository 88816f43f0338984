package dev.surety.testrun;

import dev.surety.git.Tree;
import dev.surety.testrun.suite.Ecosystem;
import dev.surety.testrun.suite.Framework;
import dev.surety.testrun.suite.Project;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/// A project's tests, with the runner and the toolchains that they need.
record Suite(Project project, Framework framework, List<Ecosystem> ecosystems) {
  String name() {
    return framework.name(project);
  }

  /// Those of `paths`, which start at the repository's root, that can be run.
  List<String> testFiles(Collection<String> paths) {
    return paths.stream()
        .filter(path -> path.startsWith(project.folder()))
        .filter(path ->
            project.files().containsKey(inProject(path)) && framework.isTestFile(inProject(path)))
        .toList();
  }

  /// The same folder of another tree, with the same toolchains.
  Suite in(Tree tree) {
    return new Suite(Project.of(tree).within(project.folder()), framework, ecosystems);
  }

  long size() {
    return project.paths().filter(framework::isTestFile).count();
  }

  String inProject(String path) {
    return path.substring(project.folder().length());
  }

  String toolchains() {
    return ecosystems.stream()
        .map(each -> each.identity(project))
        .collect(Collectors.joining("\n"));
  }

  boolean compiles() {
    return ecosystems.stream().anyMatch(Ecosystem::compiles);
  }

  boolean missesPackages(String output) {
    return ecosystems.stream().anyMatch(each -> each.missesPackages(project, output));
  }
}
