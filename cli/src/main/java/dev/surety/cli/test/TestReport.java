package dev.surety.cli.test;

import dev.surety.cli.Style;
import dev.surety.cli.Terminal;
import dev.surety.git.Tree;
import dev.surety.sandbox.Sandbox;
import dev.surety.testrun.Logs;
import dev.surety.testrun.Status;
import dev.surety.testrun.TestRun;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// What `surety test` prints. Of several runs, it shows the first that did not pass.
///
/// @param unstable the tests whose status was not the same in every run
record TestReport(
    String tree,
    String runner,
    String command,
    boolean passed,
    Map<String, Integer> counts,
    List<Test> tests,
    List<String> unstable,
    int exitCode,
    boolean timedOut,
    @Nullable String mismatch,
    boolean sandboxed,
    List<Timing> runs) {

  private static final int SHOWN = 30;

  record Test(String id, String file, String name, String status, String message) {}

  /// `totalMs` less `commandMs` is Surety's own time, and that of any set-up.
  record Timing(boolean cached, long commandMs, long totalMs) {}

  static TestReport of(Tree tree, List<TestRun> runs, List<Duration> elapsed) {
    var shown = runs.stream().filter(run -> !run.passed()).findFirst().orElse(runs.getFirst());
    var counts = new LinkedHashMap<String, Integer>();
    Stream.of(Status.values()).forEach(status -> counts.put(word(status), shown.count(status)));
    var unstable =
        runs.stream()
            .flatMap(run -> run.tests().keySet().stream())
            .distinct()
            .filter(id -> runs.stream().anyMatch(run -> !run.status(id).equals(shown.status(id))));
    var tests =
        shown.tests().values().stream()
            .map(test ->
                new Test(test.id(), test.file(), test.name(), word(test.status()), test.message()));
    var timings =
        IntStream.range(0, runs.size())
            .mapToObj(i ->
                new Timing(
                    runs.get(i).cached(),
                    runs.get(i).took().toMillis(),
                    elapsed.get(i).toMillis()));
    return new TestReport(
        tree.id(),
        shown.runner(),
        shown.command(),
        shown.passed(),
        counts,
        tests.toList(),
        unstable.toList(),
        shown.exitCode(),
        shown.timedOut(),
        shown.mismatch().orElse(null),
        shown.sandboxed(),
        timings.toList());
  }

  void render(Terminal out) {
    var wrong =
        tests.stream()
            .filter(test -> List.of("failed", "load_error").contains(test.status()))
            .toList();
    for (var test : wrong.subList(0, Math.min(SHOWN, wrong.size()))) {
      out.write(Style.RED, test.status().equals("failed") ? "failed  " : "could not load  ")
          .line(Terminal.oneLine(test.id()));
      out.line("    " + Terminal.oneLine(Logs.cause(test.message(), exitCode)));
    }
    if (wrong.size() > SHOWN) {
      out.line("... and " + (wrong.size() - SHOWN) + " more; --json lists them all.");
    }
    unstable.forEach(id -> out.write(Style.YELLOW, "unstable  ").line(Terminal.oneLine(id)));
    if (timedOut) {
      out.line("The run was stopped at its deadline. `[test] timeout` sets it.");
    }
    if (mismatch != null) {
      out.line(mismatch + ". `surety test --log` shows its output.");
    }
    var first = runs.getFirst();
    out.write(
            passed ? Style.GREEN : Style.RED,
            "%d passed, %d failed, %d skipped, %d could not load"
                .formatted(
                    counts.get("passed"),
                    counts.get("failed"),
                    counts.get("skipped"),
                    counts.get("load_error")))
        .line(
            String.format(
                Locale.ROOT,
                " (%s, %.1f s%s)",
                runner,
                first.commandMs() / 1000.0,
                first.cached() ? ", cached" : ""));
    if (!sandboxed) {
      out.line(Sandbox.UNSANDBOXED_NOTICE);
    }
  }

  private static String word(Status status) {
    return status.name().toLowerCase(Locale.ROOT);
  }
}
