package dev.surety.testrun.suite;

import dev.surety.base.FileRole;
import dev.surety.process.Finished;
import dev.surety.sandbox.Shell;
import dev.surety.testrun.Status;
import dev.surety.testrun.TestResult;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Any other runner, through `[test] command` and JUnit XML.
public record CustomCommand(String template) implements Framework {
  private static final Pattern PLACEHOLDER = Pattern.compile("(['\"]?)\\{(report|files)}\\1");
  private static final Pattern SCRIPT =
      Pattern.compile(
          ".*\\.(py|[cm]?[jt]sx?|java|kt|scala|groovy|go|rs|rb|php|exs|cs|swift|dart|lua|t|sh|bats|c|cc|cpp)");
  private static final Pattern NAMED_AS_TEST =
      Pattern.compile("(?i)(test|spec)[^/]*$|\\.(t|bats|rs)$|__tests__/");

  @Override
  public String name(Project project) {
    return "command";
  }

  @Override
  public boolean isTestFile(String path) {
    return FileRole.of(path) == FileRole.TEST
        && SCRIPT.matcher(path).matches()
        && NAMED_AS_TEST.matcher(path).find();
  }

  @Override
  public String command(Job job) {
    return reportingCommand(job);
  }

  @Override
  public String reportingCommand(Job job) {
    var files =
        Shell.line(job.files().stream().map(f -> f.startsWith("-") ? "./" + f : f).toList());
    return PLACEHOLDER
        .matcher(template)
        .replaceAll(found ->
            Matcher.quoteReplacement(
                found.group(2).equals("files") ? files : Shell.quote(report(job))));
  }

  /// A command that was not asked for a report counts as one test.
  @Override
  public Optional<List<TestResult>> results(Job job, Finished finished) {
    var reports = new JUnitReports(job);
    if (template.contains("{report}")) {
      return reports.at(report(job));
    }
    var status = finished.succeeded() ? Status.PASSED : Status.FAILED;
    var whole =
        TestResult.of(
            "", "(command)", status, finished.succeeded() ? "" : finished.stdout().text());
    boolean ended =
        !finished.timedOut() && finished.exitCode() != 126 && finished.exitCode() != 127;
    return reports.inBuildFolders().or(() -> Optional.of(List.of(whole)).filter(_ -> ended));
  }

  private static Path report(Job job) {
    return job.scratch().resolve("report.xml");
  }
}
