package dev.surety.testrun.python;

import dev.surety.base.FileRole;
import dev.surety.process.Finished;
import dev.surety.sandbox.Shell;
import dev.surety.testrun.TestResult;
import dev.surety.testrun.suite.Framework;
import dev.surety.testrun.suite.JUnitReports;
import dev.surety.testrun.suite.Job;
import dev.surety.testrun.suite.Project;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/// pytest, and through it unittest and Django.
public final class Pytest implements Framework {
  private static final Pattern TEST_FILE =
      Pattern.compile("(^|/)(test_[^/]*|[^/]*_test|tests?)\\.py$");
  private static final Pattern DJANGO_SETTINGS =
      Pattern.compile("DJANGO_SETTINGS_MODULE['\"]\\s*(?:,|]\\s*=)\\s*['\"]([\\w.]+)");

  @Override
  public String name(Project project) {
    return "pytest";
  }

  @Override
  public boolean isTestFile(String path) {
    return path.endsWith(".py")
        && TEST_FILE.matcher(path).find()
        && FileRole.of(path) != FileRole.GENERATED;
  }

  @Override
  public boolean isUsedBy(Project project) {
    return Framework.super.isUsedBy(project) || settings(project).contains("python_files");
  }

  @Override
  public String command(Job job) {
    var project = job.project();
    var words = new ArrayList<>(List.of("python3", "-m", "pytest"));
    var settings = settings(project);
    var django = DJANGO_SETTINGS.matcher(project.text("manage.py"));
    boolean isDjango = django.find();
    if (isDjango && !settings.contains("DJANGO_SETTINGS_MODULE") && !settings.contains("--ds")) {
      words.add("--ds=" + django.group(1));
    }
    // unittest's discovery takes tests.py, which pytest's leaves out.
    boolean namedForUnittest =
        isDjango
            || project
                .paths()
                .filter(this::isTestFile)
                .allMatch(path -> path.matches("(.*/)?tests?\\.py"));
    if (namedForUnittest && !settings.contains("python_files")) {
      words.addAll(List.of("-o", "python_files=test*.py *_test.py"));
    }
    return Shell.line(words);
  }

  @Override
  public String reportingCommand(Job job) {
    return command(job)
        + " --rootdir=. --continue-on-collection-errors --maxfail=0 --junitxml="
        + Shell.quote(job.report())
        + " "
        + Shell.line(job.files().stream().map(file -> "./" + file).toList());
  }

  @Override
  public Optional<List<TestResult>> results(Job job, Finished finished) {
    return new JUnitReports(job).at(job.report());
  }

  private static String settings(Project project) {
    return project.text(
        "pytest.ini", ".pytest.ini", "pytest.toml", "pyproject.toml", "tox.ini", "setup.cfg");
  }
}
