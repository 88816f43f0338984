package dev.surety.testrun.jvm;

import dev.surety.base.FileRole;
import dev.surety.process.Finished;
import dev.surety.testrun.TestResult;
import dev.surety.testrun.suite.Framework;
import dev.surety.testrun.suite.JUnitReports;
import dev.surety.testrun.suite.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/// What Maven's and Gradle's tests have in common: how they are named, and how they report.
abstract class JvmTests implements Framework {
  private static final Pattern TEST =
      Pattern.compile(
          "(^|/)(Test[^/]*|[^/]*(Tests?|TestCase|Spec|Suite))\\.(java|kt|scala|groovy)$");

  @Override
  public boolean isTestFile(String path) {
    return TEST.matcher(path).find() && FileRole.of(path) == FileRole.TEST;
  }

  @Override
  public boolean ignoresFailures() {
    return true;
  }

  /// A module that does not compile leaves no report, while the others leave theirs.
  @Override
  public Optional<List<TestResult>> results(Job job, Finished finished) {
    var reported = new JUnitReports(job).inBuildFolders();
    if (finished.succeeded()) {
      return reported.or(() -> Optional.of(List.of()));
    }
    var errors = new TreeMap<String, String>();
    Pattern.compile(
            "(?m)^(?:\\[ERROR] |e: (?:file://)?)?"
                + Pattern.quote(job.directory() + "/")
                + "(|.*?/)src/(?!.*: warning:).*")
        .matcher(finished.stdout().text())
        .results()
        .forEach(line ->
            errors.putIfAbsent(job.located(line.group(1)).replaceFirst("/$", ""), line.group()));
    var results = new ArrayList<>(reported.orElse(List.of()));
    errors.forEach((module, message) -> results.add(TestResult.loadError(module, message)));
    return Optional.of(List.copyOf(results)).filter(all -> !all.isEmpty());
  }

  /// The class of each chosen file, with its package.
  static List<String> classes(Job job) {
    return job.files().stream()
        .map(file -> {
          var declared =
              Pattern.compile("(?m)^package\\s+([\\w.]+)").matcher(job.project().text(file));
          return (declared.find() ? declared.group(1) + "." : "")
              + file.replaceAll(".*/|\\.\\w+$", "");
        })
        .toList();
  }
}
