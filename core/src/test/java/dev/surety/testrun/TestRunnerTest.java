package dev.surety.testrun;

import static dev.surety.testrun.Sample.assertResults;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Parallel;
import dev.surety.process.Program;
import dev.surety.sandbox.Sandbox;
import dev.surety.testkit.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// What holds for every runner, shown with `[test] command`.
class TestRunnerTest {
  /// Reports one test for each chosen script, named after what the script prints.
  private static final String RUN_SCRIPTS =
      """
      report=$1; shift; [ $# -gt 0 ] || set -- tests/*.sh
      echo '<testsuites tests="99"><testsuite name="all">' >"$report"
      for file; do
        name=$(bash "$file") && verdict= || { verdict='<failure message="no"/>'; status=1; }
        echo "<testcase file='$file' name='$name'>$verdict</testcase>" >>"$report"
      done
      echo '</testsuite></testsuites>' >>"$report"
      exit ${status:-0}
      """;

  private static final String COMMAND = "command = 'bash run.sh {report} {files}'\n";

  @TempDir Path folder;
  private Sample sample;

  @BeforeEach
  void create() {
    sample = new Sample(folder);
    sample.files.write("run.sh", RUN_SCRIPTS);
  }

  @AfterEach
  void close() {
    sample.close();
  }

  @Test
  void runsChosenFilesWhateverTheirNames() {
    sample
        .files
        .write("tests/test $(a) b.sh", "echo one")
        .write("tests/test_two.sh", "echo two; false");
    var tree = sample.commit();
    var runner = sample.runner(COMMAND);

    assertResults(
        runner.run(TestRequest.all(tree)),
        "PASSED tests/test $(a) b.sh::all > one",
        "FAILED tests/test_two.sh::all > two");
    assertResults(
        runner.run(TestRequest.of(tree, List.of("tests/test $(a) b.sh"))),
        "PASSED tests/test $(a) b.sh::all > one");
    assertThat(runner.run(TestRequest.of(tree, List.of("run.sh"))).tests()).isEmpty();
  }

  @Test
  void nothingRunsTwiceUnlessTheTreeTheEnvironmentOrTheAttemptDiffers() {
    sample.files.write("tests/test_a.sh", "echo $RANDOM$RANDOM$RANDOM seed $PYTHONHASHSEED");
    var request = TestRequest.all(sample.commit());

    var racing =
        Stream.generate(() -> sample.runner(COMMAND))
            .limit(4)
            .map(r -> Parallel.start(() -> r.run(request)))
            .toList();
    var runs = racing.stream().map(Parallel::result).toList();

    assertThat(runs).filteredOn(run -> !run.cached()).hasSize(1);
    assertThat(runs.stream().map(TestRun::tests).distinct()).hasSize(1);
    assertThat(sample.runner(COMMAND).run(request.withAttempt(1)).ids(Status.PASSED))
        .singleElement()
        .asString()
        .endsWith("seed 2");
    assertThat(sample.runner(COMMAND).run(request.uncached()).tests())
        .isNotEqualTo(runs.getFirst().tests());
    assertThat(sample.runner(COMMAND + "env = { A = 'b' }").run(request).cached()).isFalse();
    sample.files.write("README.md", "Another tree.");
    assertThat(sample.run(COMMAND).cached()).isFalse();
    assertThat(new RunnerCache(sample.host()).workspaces()).isEmpty();
  }

  @Test
  void ofTestsThatShareAnIdTheWorstWinsAndEachCounts() {
    var run = reporting("<a><testcase name=\"x\"><error/></testcase><testcase name=\"x\"/></a>", 1);

    assertResults(run, "FAILED x");
    assertThat(run.counts()).isEqualTo(Map.of(Status.PASSED, 1, Status.FAILED, 1));
  }

  @Test
  void aReportAndAnExitCodeThatDisagreeNeverPass() {
    assertThat(reporting("<testcase name=\"x\"/>", 0).passed()).isTrue();
    assertThat(reporting("<testcase name=\"x\"/>", 3).mismatch())
        .get()
        .asString()
        .contains("status 3");
    assertThat(reporting("<testcase name=\"x\"><failure/></testcase>", 0).mismatch()).isPresent();
    assertThat(reporting("<testsuite><testcase name=\"cut short\"/>", 0).mismatch()).isPresent();
    assertThat(reporting("<testsuite/>", 0).passed()).isFalse();
    assertResults(reporting("", 2), "LOAD_ERROR (build)");
  }

  @Test
  void aReportThatCannotBeReadIsNamedEvenBesideOneThatCan() {
    var run =
        sample.run(
            "command = '''mkdir {report} && cd {report} && echo '<testcase name=\"x\"/>' >a.xml && echo '<testsuite>' >b.xml'''");

    assertThat(run.passed()).isFalse();
    assertThat(run.mismatch()).get().asString().contains("b.xml is not well-formed");
  }

  @Test
  void aReportThatIsALinkIsNotRead() throws IOException {
    var outside = sample.writeInHome("other.xml", "<testcase name='private'/>");

    assertThat(sample.run("command = 'ln -s " + outside + " {report}'").tests()).isEmpty();
  }

  @Test
  void faultsOfTheEnvironmentAndTimeoutsAreKeptApartAndNotCached() {
    assertThat(sample.run("").environmentError()).get().asString().contains("No test runner");
    assertThat(sample.run("command = 'no-such-runner {report}'").environmentError())
        .get()
        .asString()
        .contains("no-such-runner");
    assertThat(sample.run(COMMAND + "setup = 'echo Error: disk full; false'").environmentError())
        .contains("Set-up failed: Error: disk full");
    assertThat(sample.run(COMMAND + "services = ['exit 4']").environmentError())
        .get()
        .asString()
        .contains("did not start: exit 4");
    var endless = "command = 'yes {report}'\ntimeout = '500ms'";
    sample.run(endless);

    var again = sample.run(endless);

    assertThat(again.timedOut()).isTrue();
    assertThat(again.cached()).isFalse();
    assertThat(again.tests()).isEmpty();
    assertThat(again.log().length()).isLessThan(2 << 20);
  }

  @Test
  void setUpIsSharedByManifestsAndNoRunCanSpoilIt() {
    var settings = COMMAND + "setup = 'mkdir deps && echo $RANDOM$RANDOM$RANDOM >deps/stamp'";
    sample.files.write("tests/test_a.sh", "cat deps/stamp; echo spoilt >deps/stamp");
    var first = sample.run(settings).ids(Status.PASSED);

    sample.files.write("source.txt", "changed");
    assertThat(sample.run(settings).ids(Status.PASSED)).hasSize(1).isEqualTo(first);
    sample.files.write("Gemfile", "changed");
    assertThat(sample.run(settings + "\ncache_gigabytes = 0").ids(Status.PASSED))
        .hasSize(1)
        .isNotEqualTo(first);
    assertThat(new RunnerCache(sample.host()).setups())
        .as("past the cap, only the one in use")
        .hasSize(1);
    assertThat(sample.run(settings).cached()).isFalse();
  }

  @Test
  void aSetUpThatBuildsIsRepeatedForEachTree() {
    var settings = COMMAND + "setup = 'mkdir dist && cp source.txt dist/'";
    sample.files.write("tests/test_a.sh", "cat dist/source.txt").write("source.txt", "old");
    assertResults(sample.run(settings), "PASSED tests/test_a.sh::all > old");

    sample.files.write("source.txt", "new");
    assertResults(sample.run(settings), "PASSED tests/test_a.sh::all > new");
  }

  @Test
  void testsGetServicesAndChosenVariablesButNotTheCheckout() {
    sample.files.environment().putAll(Map.of("REGION", "north", "DEPLOY_TOKEN", "hush"));
    sample.files.write(
        "tests/test_a.sh",
        "echo $REGION $MODE $DEPLOY_TOKEN $(cat served) $(ls -A " + sample.files.root() + ")");

    var run =
        sample.run(
            COMMAND
                + "env = ['REGION', 'MODE=fast']\n"
                + "services = [{ start = 'sleep 0.3; echo up >served; sleep 600', ready = 'test -s served' }]");

    assertResults(run, "PASSED tests/test_a.sh::all > north fast up");
  }

  @Test
  void aProgramNamedByItsPathIsShownAndAPassedSecretStaysOutOfTheLog() throws IOException {
    var program = sample.writeInHome("own/check", "#!/bin/sh\necho using $LICENCE_KEY");
    assertThat(program.toFile().setExecutable(true)).isTrue();
    sample.files.environment().put("LICENCE_KEY", UUID.randomUUID().toString());

    var run = sample.run("command = '" + program + "'\nenv = ['LICENCE_KEY']");

    assertResults(run, "PASSED (command)");
    assertThat(run.log()).isEqualTo("using [redacted]\n");
  }

  @Test
  void setUpAndTestsAlsoRunUnderSrtAsOnMacOs() {
    Tools.require("srt");
    var srt = ((Sandbox.Probe.Works) Sandbox.probeHostFilter(sample.host())).sandbox();
    sample.files.write("tests/test_a.sh", "cat deps/name; ls -A " + sample.files.root());
    var runner = sample.runner(COMMAND + "setup = 'mkdir deps && echo installed >deps/name'", srt);

    assertThat(runner.run(TestRequest.all(sample.commit())).tests().keySet())
        .containsExactly("tests/test_a.sh::all > installed");
  }

  @Test
  void aReleasedCopyOfTheProjectIsHiddenFromAgents() throws IOException {
    var released = sample.writeInHome(".m2/repository/org/example/shop/2/shop-2.jar", "");
    var other = sample.writeInHome(".m2/repository/org/example/parent/1/parent-1.pom", "");
    sample.files.write(
        "pom.xml",
        "<project><parent><groupId>org.example</groupId><artifactId>parent</artifactId></parent>"
            + "<artifactId>shop</artifactId></project>");

    var listed = sample.runner("").execute(sample.commit(), "find ~/.m2 -type f").stdout().text();

    assertThat(listed).contains(other.toString()).doesNotContain(released.toString());
  }

  @Test
  void anAgentOrAnyCommandCanRunInASetUpTree() {
    sample.files.write("tests/test_a.sh", "cat deps/name >&2");
    var tree = sample.commit();
    var runner = sample.runner(COMMAND + "setup = 'mkdir deps && echo installed >deps/name'");
    var directory = folder.resolve("workspace");
    tree.writeTo(directory);

    var prepared = runner.prepare(tree, directory);
    var program = Program.of(sample.host(), "sh", "-c", prepared.command()).in(directory);
    for (var variable : prepared.variables().entrySet()) {
      program = program.withVariable(variable.getKey(), variable.getValue());
    }
    var finished = Sandbox.require(sample.host(), false).run(program, prepared.confinement());

    assertThat(finished.succeeded()).isTrue();
    assertThat(finished.stderr().text()).isEqualTo("installed\n");
    assertThat(prepared.added()).containsExactly("deps", ".surety-tests");
    assertThat(runner.execute(tree, "bash tests/test_a.sh").stdout().text())
        .isEqualTo("installed\n");
  }

  private TestRun reporting(String xml, int exitCode) {
    sample.files.write("report.txt", xml);
    return sample.run("command = 'cp report.txt {report}; exit " + exitCode + "'");
  }
}
