package dev.surety.testrun.suite;

import dev.surety.testrun.Status;
import dev.surety.testrun.TestResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Turns a job's JUnit XML into results, finding each test's file in the tree.
public final class JUnitReports {
  private static final Pattern JVM_SOURCE = Pattern.compile("(.*)\\.(java|kt|scala|groovy)");
  private static final Pattern BUILD_REPORT =
      Pattern.compile("(|.*/)(target/surefire-reports|build/test-results/[^/]+)/TEST-[^/]*\\.xml");

  private final Job job;
  private final Map<String, List<String>> jvmSourcesByName = new HashMap<>();
  private final Map<String, Optional<String>> pythonModules = new HashMap<>();

  public JUnitReports(Job job) {
    this.job = job;
    job.project()
        .paths()
        .map(JVM_SOURCE::matcher)
        .filter(Matcher::matches)
        .forEach(source ->
            jvmSourcesByName
                .computeIfAbsent(source.group(1).replaceFirst(".*/", ""), _ -> new ArrayList<>())
                .add(source.group()));
  }

  /// Reads one report, or all in a folder.
  public Optional<List<TestResult>> at(Path path) {
    return merged(filesBelow(path).stream().map(file -> read(file, "")));
  }

  /// Reads what Maven and Gradle leave in each module. Reports that came with the tree are stale.
  public Optional<List<TestResult>> inBuildFolders() {
    return merged(
        filesBelow(job.directory()).stream()
            .map(file -> BUILD_REPORT.matcher(job.directory().relativize(file).toString()))
            .filter(found -> found.matches() && !job.project().files().containsKey(found.group()))
            .map(found -> read(job.directory().resolve(found.group()), found.group(1))));
  }

  private Optional<List<TestResult>> read(Path report, String module) {
    return job.open(report)
        .flatMap(stream -> JUnitXml.read(stream, problem -> job.reject(report, problem)))
        .map(cases -> cases.stream().map(test -> result(test, module)).toList());
  }

  private TestResult result(JUnitXml.Case test, String module) {
    var message =
        test.detail().contains(test.reason())
            ? test.detail()
            : test.reason() + "\n" + test.detail();
    return python(test, message)
        .or(() -> jvm(test, module, message))
        .orElseGet(() -> other(test, message));
  }

  /// pytest names a module and its classes with dots, and a file that it could not collect by its
  /// module alone.
  private Optional<TestResult> python(JUnitXml.Case test, String message) {
    boolean wholeFile = test.className().isEmpty();
    var dotted = wholeFile ? test.name() : test.className();
    var module = pythonModules.computeIfAbsent(dotted, this::pythonModule);
    if (test.reason().equals("collection failure")) {
      var path = module.orElse(dotted.replace('.', '/'));
      return Optional.of(TestResult.loadError(job.located(path), message));
    }
    return module.map(path -> {
      var file = job.located(path);
      var classes = dotted.substring(path.length() - ".py".length()).replace(".", "::");
      var name = (classes + "::" + test.name()).substring("::".length());
      return wholeFile
          ? new TestResult(file, file, file, test.status(), message)
          : TestResult.of(file, name, test.status(), message);
    });
  }

  private Optional<String> pythonModule(String dotted) {
    for (int end = dotted.length(); end > 0; end = dotted.lastIndexOf('.', end - 1)) {
      var path = dotted.substring(0, end).replace('.', '/') + ".py";
      if (job.project().files().containsKey(path)) {
        return Optional.of(path);
      }
    }
    return Optional.empty();
  }

  private Optional<TestResult> jvm(JUnitXml.Case test, String module, String message) {
    // A display name can stand in for the class's, but the suite's stays the class's.
    return Stream.concat(Stream.of(test.className()), test.suites().stream())
        .flatMap(className -> jvmSource(className, module).stream())
        .findFirst()
        .map(job::located)
        .map(file ->
            test.status() == Status.FAILED
                    && List.of("", "initializationError").contains(test.name())
                ? TestResult.loadError(file, message)
                : new TestResult(
                    job.located(module) + test.className() + "#" + test.name(),
                    file,
                    test.className().replaceFirst(".*\\.", "") + "." + test.name(),
                    test.status(),
                    message));
  }

  private Optional<String> jvmSource(String className, String module) {
    var path = className.replaceFirst("\\$.*", "").replace('.', '/');
    return jvmSourcesByName
        .getOrDefault(path.substring(path.lastIndexOf('/') + 1), List.of())
        .stream()
        .max(
            Comparator.comparing((String source) -> source.startsWith(module + "src/"))
                .thenComparing(source -> source.contains(path + ".")));
  }

  private TestResult other(JUnitXml.Case test, String message) {
    var file =
        Stream.concat(Stream.of(test.file(), test.className(), test.name()), test.suites().stream())
            .map(job::located)
            .filter(path -> !path.isEmpty())
            .filter(path ->
                job.project().files().containsKey(path.substring(job.project().folder().length())))
            .findFirst()
            .orElse("");
    if (!file.isEmpty()
        && test.status() == Status.FAILED
        && job.located(test.name()).equals(file)) {
      return TestResult.loadError(file, message);
    }
    var name =
        Stream.concat(test.suites().stream(), Stream.of(test.className()))
            .filter(part -> !part.isEmpty() && !job.located(part).equals(file))
            .distinct()
            .map(part -> part + " > ")
            .collect(Collectors.joining("", "", test.name()));
    return TestResult.of(file, name, test.status(), message);
  }

  private static Optional<List<TestResult>> merged(Stream<Optional<List<TestResult>>> reports) {
    var readable = reports.flatMap(Optional::stream).toList();
    return readable.isEmpty()
        ? Optional.empty()
        : Optional.of(readable.stream().flatMap(List::stream).toList());
  }

  private static List<Path> filesBelow(Path path) {
    try (var files = Files.walk(path)) {
      return files
          .filter(file -> file.equals(path) || file.toString().endsWith(".xml"))
          .sorted()
          .toList();
    } catch (IOException | UncheckedIOException _) {
      return List.of();
    }
  }
}
