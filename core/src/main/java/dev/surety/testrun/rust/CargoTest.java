package dev.surety.testrun.rust;

import dev.surety.base.FileRole;
import dev.surety.process.Finished;
import dev.surety.sandbox.Shell;
import dev.surety.testrun.Status;
import dev.surety.testrun.TestResult;
import dev.surety.testrun.suite.Framework;
import dev.surety.testrun.suite.Job;
import dev.surety.testrun.suite.Project;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// `cargo test`. Stable Rust has no report but its console, so results are read from that.
public final class CargoTest implements Framework {
  private static final Pattern TARGET =
      Pattern.compile("\\s+(?:Running .*\\((.*)\\)|Doc-tests (\\S+))");
  private static final Pattern TEST =
      Pattern.compile("test (.+?)(?: - should panic)? \\.\\.\\. (ok|FAILED|ignored)(?:, .*)?");
  private static final Pattern INTEGRATION_TEST = Pattern.compile("(?:.*/)?tests/([^/]+)\\.rs");

  @Override
  public String name(Project project) {
    return "cargo";
  }

  /// Unit tests live in the source files.
  @Override
  public boolean isTestFile(String path) {
    return path.matches("(.*/)?(src|tests)/.*\\.rs") && FileRole.of(path) != FileRole.GENERATED;
  }

  @Override
  public boolean isUsedBy(Project project) {
    return project.has("Cargo.toml");
  }

  @Override
  public String command(Job job) {
    return "cargo test --workspace";
  }

  /// The first command tells which source each test program is built from.
  @Override
  public String reportingCommand(Job job) {
    var command = command(job) + selection(job);
    return "set -o pipefail; %s --no-run --message-format=json-render-diagnostics >%s && %s --no-fail-fast 2>&1 | tee %s"
        .formatted(command, Shell.quote(artifacts(job)), command, Shell.quote(job.report()));
  }

  @Override
  public Optional<List<TestResult>> results(Job job, Finished finished) {
    var sources = new HashMap<String, String>();
    job.readJsonLines(artifacts(job))
        .filter(built -> built.path("executable").isString())
        .forEach(built ->
            sources.put(
                built.path("executable").asString(),
                job.located(built.at("/target/src_path").asString(""))));
    return job.read(job.report()).map(console -> read(job, console, sources));
  }

  private static List<TestResult> read(Job job, String console, Map<String, String> sources) {
    var results = new ArrayList<TestResult>();
    for (var section : console.split("(?m)^(?= +(Running |Doc-tests ))", -1)) {
      var target = TARGET.matcher(section.lines().findFirst().orElse(""));
      if (!target.matches()) {
        continue;
      }
      boolean documentation = target.group(1) == null;
      var source =
          documentation
              ? ""
              : sources.getOrDefault(
                  (target.group(1).startsWith("/") ? "" : job.directory() + "/") + target.group(1),
                  "");
      var printed = new HashMap<String, String>();
      for (var block : section.split("(?m)^---- ", -1)) {
        var parts = block.split(" stdout ----\n", 2);
        printed.put(parts[0], parts[parts.length - 1].split("(?m)^failures:$", -1)[0]);
      }
      section
          .lines()
          .takeWhile(line -> !line.equals("failures:"))
          .map(TEST::matcher)
          .filter(Matcher::matches)
          .forEach(test -> {
            var status =
                Map.of("ok", Status.PASSED, "ignored", Status.SKIPPED)
                    .getOrDefault(test.group(2), Status.FAILED);
            // A documentation test's line number changes with every edit above it.
            var name = test.group(1).replaceFirst(" ?\\(line \\d+\\)", "");
            var file =
                documentation
                    ? job.located(name.replaceFirst(" -( .*)?$", ""))
                    : moduleFile(job, source, name);
            var id = (documentation ? "doc" : source) + "::" + name;
            results.add(
                new TestResult(id, file, name, status, printed.getOrDefault(test.group(1), "")));
          });
    }
    return results;
  }

  /// The file of the innermost module in `test`'s path that has one.
  private static String moduleFile(Job job, String root, String test) {
    var file = root;
    var folder = Project.folderOf(root);
    for (var module : test.split("::", -1)) {
      var tree = job.project().tree();
      file =
          Stream.of(folder + module + ".rs", folder + module + "/mod.rs")
              .filter(tree::has)
              .findFirst()
              .orElse(file);
      folder += module + "/";
    }
    return file;
  }

  /// Only an integration test is a target of its own. For any other file, everything runs.
  private static String selection(Job job) {
    var targets =
        job.files().stream()
            .map(INTEGRATION_TEST::matcher)
            .filter(Matcher::matches)
            .map(found -> found.group(1))
            .toList();
    boolean renamed =
        job.files().stream()
            .map(file -> job.project().text(file.replaceFirst("tests/[^/]+$", "Cargo.toml")))
            .anyMatch(manifest ->
                !manifest.contains("[package]")
                    || manifest.contains("autotests")
                    || manifest.contains("[[test]]"));
    return targets.size() < job.files().size() || renamed
        ? ""
        : targets.stream()
            .distinct()
            .map(name -> " --test " + Shell.quote(name))
            .collect(Collectors.joining());
  }

  private static Path artifacts(Job job) {
    return job.scratch().resolve("artifacts");
  }
}
