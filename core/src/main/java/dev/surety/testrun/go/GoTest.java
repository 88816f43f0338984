package dev.surety.testrun.go;

import dev.surety.process.Finished;
import dev.surety.sandbox.Shell;
import dev.surety.testrun.Status;
import dev.surety.testrun.TestResult;
import dev.surety.testrun.suite.Framework;
import dev.surety.testrun.suite.Job;
import dev.surety.testrun.suite.Project;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// `go test`, through its JSON events. A test's id names its package, not its file.
public final class GoTest implements Framework {
  private static final Pattern FUNCTION =
      Pattern.compile("(?m)^func ((?:Test|Example|Fuzz)[\\p{L}\\w]*)\\(");
  private static final Pattern MODULE = Pattern.compile("(?m)^module\\s+\"?([^\\s\"]+)");

  /// `test` is empty for the package as a whole.
  private record Subject(String importPath, String test) {}

  @Override
  public String name(Project project) {
    return "go";
  }

  @Override
  public boolean isTestFile(String path) {
    return path.endsWith("_test.go") && !path.matches("(.*/)?(testdata|vendor)/.*");
  }

  @Override
  public boolean isUsedBy(Project project) {
    return project.has("go.mod", "go.work");
  }

  @Override
  public String command(Job job) {
    return "go test " + everything(job.project());
  }

  @Override
  public String reportingCommand(Job job) {
    var names =
        job.files().stream()
            .flatMap(file -> functions(job.project(), file))
            .collect(Collectors.joining("|"));
    var selection =
        job.files().isEmpty()
            ? everything(job.project())
            : Shell.line(
                Stream.concat(
                        Stream.of("-run", "^(" + names + ")$"),
                        job.files().stream().map(file -> "./" + Project.folderOf(file)).distinct())
                    .toList());
    return "set -o pipefail; go test -json -count=1 -vet=off "
        + selection
        + " | tee "
        + Shell.quote(job.report());
  }

  @Override
  public Optional<List<TestResult>> results(Job job, Finished finished) {
    var endings = new LinkedHashMap<Subject, String>();
    var printed = new HashMap<Subject, StringBuilder>();
    job.readJsonLines(job.report())
        .forEach(event -> {
          var built = event.path("ImportPath").asString("").replaceAll(".*\\[|\\.test]$", "");
          var subject =
              new Subject(event.path("Package").asString(built), event.path("Test").asString(""));
          var action = event.path("Action").asString("");
          if (List.of("run", "pass", "fail", "skip").contains(action)) {
            endings.put(subject, action);
          }
          printed
              .computeIfAbsent(subject, _ -> new StringBuilder())
              .append(event.path("Output").asString(""));
        });

    var results = new ArrayList<TestResult>();
    var packages =
        endings.keySet().stream()
            .collect(Collectors.groupingBy(Subject::importPath, TreeMap::new, Collectors.toList()));
    var folders = folders(job.project());
    var testFiles =
        job.project()
            .paths()
            .filter(this::isTestFile)
            .collect(Collectors.groupingBy(Project::folderOf));
    packages.forEach((importPath, subjects) -> {
      var folder = folder(folders, importPath);
      var files = testFiles.getOrDefault(folder, List.of());
      var whole = new Subject(importPath, "");
      boolean failed = "fail".equals(endings.get(whole));
      var fileOf = new HashMap<String, String>();
      files.forEach(file ->
          functions(job.project(), file).forEach(name -> fileOf.put(name, job.located(file))));
      for (var subject : subjects) {
        var status = status(endings.getOrDefault(subject, ""), failed);
        if (!subject.equals(whole) && status.isPresent()) {
          var file = fileOf.getOrDefault(subject.test().replaceFirst("/.*", ""), "");
          var message = status.get() == Status.PASSED ? "" : String.valueOf(printed.get(subject));
          results.add(
              new TestResult(
                  importPath + "::" + subject.test(), file, subject.test(), status.get(), message));
        }
      }
      if (failed && subjects.size() == 1) {
        var message = String.valueOf(printed.get(whole));
        files.forEach(file -> results.add(TestResult.loadError(job.located(file), message)));
      }
    });
    return Optional.of(List.copyOf(results)).filter(all -> !all.isEmpty() || finished.succeeded());
  }

  @Override
  public String log(String output) {
    return output
        .lines()
        .map(line ->
            Job.json(line).map(event -> event.path("Output").asString("")).orElse(line + "\n"))
        .collect(Collectors.joining());
  }

  /// A test that never ended was cut short by a panic, or else by our deadline.
  private static Optional<Status> status(String action, boolean packageFailed) {
    return switch (action) {
      case "pass" -> Optional.of(Status.PASSED);
      case "skip" -> Optional.of(Status.SKIPPED);
      default -> Optional.of(Status.FAILED).filter(_ -> packageFailed || action.equals("fail"));
    };
  }

  private static String everything(Project project) {
    return project.has("go.work") ? "$(go list -m -f '{{.Path}}/...')" : "./...";
  }

  private static Stream<String> functions(Project project, String file) {
    return FUNCTION.matcher(project.text(file)).results().map(found -> found.group(1));
  }

  /// The folder of each module, by its path with a closing slash.
  private static NavigableMap<String, String> folders(Project project) {
    var folders = new TreeMap<String, String>();
    for (var folder : project.foldersWith("go.mod")) {
      MODULE
          .matcher(project.text(folder + "go.mod"))
          .results()
          .forEach(found -> folders.put(found.group(1) + "/", folder));
    }
    return folders;
  }

  private static String folder(NavigableMap<String, String> modules, String importPath) {
    var path = importPath + "/";
    return modules.descendingMap().entrySet().stream()
        .filter(module -> path.startsWith(module.getKey()))
        .findFirst()
        .map(module -> module.getValue() + path.substring(module.getKey().length()))
        .orElse(path);
  }
}
