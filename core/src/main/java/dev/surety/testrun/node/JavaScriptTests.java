package dev.surety.testrun.node;

import dev.surety.base.FileRole;
import dev.surety.process.Finished;
import dev.surety.sandbox.Shell;
import dev.surety.testrun.TestResult;
import dev.surety.testrun.suite.Framework;
import dev.surety.testrun.suite.Job;
import dev.surety.testrun.suite.Project;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// The tests of a package, or of each package of a workspace. Whatever is imported in its built
/// form is first rebuilt from the tree.
public final class JavaScriptTests implements Framework {
  private static final Pattern TEST =
      Pattern.compile(
          "((^|[/._-])(test|spec)|(^|/)test-[^/]*|(^|/)(test|tests|spec|__tests__)/.*)\\.[cm]?[jt]sx?$");
  private static final Pattern NAMED_AS_TEST = Pattern.compile("[._-](test|spec)\\.\\w+$");
  private static final Pattern SUPPORT =
      Pattern.compile(
          "(?i)(^|/)_*(fixtures?|helpers?|support|setup|mocks?|utils?|common)(_*|-\\w+)[/.]|\\.d\\.[cm]?ts$");

  static boolean isTest(String path) {
    return TEST.matcher(path).find()
        && (NAMED_AS_TEST.matcher(path).find() || !SUPPORT.matcher(path).find())
        && FileRole.of(path) != FileRole.GENERATED;
  }

  @Override
  public String name(Project project) {
    return scripts(project).values().stream()
        .map(script -> script.runner().name())
        .distinct()
        .collect(Collectors.joining(", "));
  }

  @Override
  public boolean isTestFile(String path) {
    return isTest(path);
  }

  @Override
  public boolean isUsedBy(Project project) {
    return !scripts(project).isEmpty();
  }

  @Override
  public String command(Job job) {
    return inEachPackage(job, (script, _) -> script.command());
  }

  @Override
  public String reportingCommand(Job job) {
    return inEachPackage(job, TestScript::reportingCommand);
  }

  @Override
  public Optional<List<TestResult>> results(Job job, Finished finished) {
    var output = finished.stdout().text();
    var results = new ArrayList<TestResult>();
    boolean reported = false;
    for (var each : chosen(job).entrySet()) {
      var part = part(job, each.getKey());
      var report = each.getValue().runner().results(part);
      reported |= report.isPresent();
      report.ifPresent(results::addAll);
      if (report.isEmpty() && !finished.timedOut()) {
        results.add(TestResult.loadError(part.project().folder().replaceFirst("/$", ""), output));
      }
    }
    return reported ? Optional.of(results) : Optional.empty();
  }

  private static String inEachPackage(Job job, BiFunction<TestScript, Job, String> command) {
    var lines = new ArrayList<String>();
    chosen(job)
        .forEach((folder, script) -> {
          var part = part(job, folder);
          part.write(".gitignore", "*\n");
          var line = command.apply(script, part);
          lines.add(
              folder.isEmpty()
                  ? line
                  : "(cd %s && PATH=$PWD/node_modules/.bin:$PATH && %s) || status=$?"
                      .formatted(Shell.quote("./" + folder), line));
        });
    var tests =
        chosen(job).containsKey("")
            ? lines.getFirst()
            : "(status=0; "
                + String.join("; ", lines)
                + (lines.isEmpty() ? "" : "; ")
                + "exit $status)";
    return build(job.project()).map(build -> build + " && " + tests).orElse(tests);
  }

  private static Optional<String> build(Project project) {
    var root = Manifest.of(project);
    var built =
        root.members().stream()
            .filter(folder -> Manifest.of(project.within(folder)).isImportedBuilt())
            .toList();
    if (!built.isEmpty()) {
      boolean pnpm = project.has("pnpm-workspace.yaml");
      var selectors =
          built.stream()
              .map(folder ->
                  (pnpm ? "--filter=./" : "--workspace=") + folder.replaceFirst("/$", ""));
      return Optional.of((pnpm ? "pnpm " : "npm ") + Shell.line(selectors.toList()) + " run build");
    }
    // A package's tests import its sources, unless they name it or its output.
    var output =
        Pattern.compile(
            "['\"](%s['\"/]|(\\.\\./)+(dist|lib|build)/|\\.\\./?['\"])"
                .formatted(Pattern.quote(root.json().path("name").asString("/"))));
    boolean needed =
        root.isImportedBuilt()
            && TestScript.of(root).filter(script -> !script.before().isEmpty()).isEmpty()
            && project
                .paths()
                .filter(JavaScriptTests::isTest)
                .limit(50)
                .anyMatch(file -> output.matcher(project.text(file)).find());
    return needed ? Optional.of("npm run build") : Optional.empty();
  }

  /// The packages that hold one of the job's files.
  private static Map<String, TestScript> chosen(Job job) {
    var scripts = scripts(job.project());
    scripts
        .keySet()
        .removeIf(folder ->
            !job.files().isEmpty()
                && job.files().stream().noneMatch(file -> file.startsWith(folder)));
    return scripts;
  }

  /// By folder: the root's if its script starts a runner, or else each member's.
  private static Map<String, TestScript> scripts(Project project) {
    var root = Manifest.of(project);
    var scripts = new TreeMap<String, TestScript>();
    TestScript.of(root).ifPresent(script -> scripts.put("", script));
    if (scripts.isEmpty()) {
      for (var folder : root.members()) {
        var member = Manifest.of(project.within(folder));
        TestScript.of(member)
            .or(() -> TestScript.implied(member).filter(_ -> !member.script("test").isEmpty()))
            .ifPresent(script -> scripts.put(folder, script));
      }
    }
    if (scripts.isEmpty()) {
      TestScript.implied(root).ifPresent(script -> scripts.put("", script));
    }
    return scripts;
  }

  private static Job part(Job job, String folder) {
    return folder.isEmpty() ? job : job.within(folder);
  }
}
