package dev.surety.fuzz;

import dev.surety.base.Json;
import dev.surety.ledger.Clone;
import dev.surety.testrun.go.GoTest;
import dev.surety.testrun.node.JavaScriptTests;
import dev.surety.testrun.rust.CargoTest;
import dev.surety.testrun.suite.JUnitReports;
import dev.surety.testrun.suite.Job;
import dev.surety.testrun.suite.Project;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/// What the test runners leave behind.
final class RunnerSamples {
  private static final String JUNIT =
      """
      <?xml version="1.0" encoding="utf-8"?>
      <testsuites><testsuite name="shop.CartTest" file="a.test.js">
      <testcase classname="tests.test_cart.TestCart" name="test_total[1]"/>
      <testcase classname="" name="tests.test_cart"><error message="collection failure">E &amp; F</error></testcase>
      <testcase classname="shop.CartTest$Inner" name="total"><failure message="no"><![CDATA[at Cart]]></failure></testcase>
      </testsuite><testsuite name="cart"><testcase classname="a.test.js" name="adds"><skipped/></testcase></testsuite></testsuites>
      """;
  private static final String GO =
      """
      {"Action":"run","Package":"shop","Test":"TestTotal/tax"}
      {"Action":"output","Package":"shop","Test":"TestTotal/tax","Output":"got 1\\n"}
      {"Action":"fail","Package":"shop","Test":"TestTotal/tax"}
      {"ImportPath":"shop/tax [shop/tax.test]","Action":"build-output","Output":"bad\\n"}
      {"Action":"fail","Package":"shop/tax"}
      """;
  private static final String CARGO =
      """
           Running unittests src/lib.rs (target/debug/deps/shop-1)
      test cart::total ... FAILED
      test cart::slow - should panic ... ignored, later
      failures:
      ---- cart::total stdout ----
      panicked
         Doc-tests shop
      test src/lib.rs - total (line 3) ... ok
      """;
  private static final Map<String, String> JAVASCRIPT =
      Map.of(
          "jest",
              """
              {"testResults":[{"name":"a.test.js","status":"failed","message":"m","assertionResults":[
              {"ancestorTitles":["cart"],"title":"adds","status":"failed","failureMessages":["no"]}]}]}
              """,
          "mocha",
              """
              {"passes":[{"file":"a.test.js","fullTitle":"cart adds","err":{}}],"pending":[],
              "failures":[{"file":"a.test.js","fullTitle":"cart sums","err":{"message":"no","stack":"at a"}}]}
              """,
          "node --test",
              """
              {"file":"a.test.js","name":"cart > adds","status":"passed","message":""}
              {"file":"a.test.js","name":"a.test.js","status":"failed","message":"no"}
              """);

  private RunnerSamples() {}

  static List<Sample> in(Path folder) {
    var clone = Clone.in(folder);
    var git =
        clone
            .git()
            .write("go.mod", "module shop\n")
            .write("cart_test.go", "func TestTotal(t *testing.T) {}\n");
    Stream.of("tests/test_cart.py", "src/test/java/shop/CartTest.java", "a.test.js", "src/lib.rs")
        .forEach(path -> git.write(path, ""));
    var finished = clone.repository().git().program(List.of("version")).run();
    Function<String, Job> jobOf =
        script -> {
          var commit =
              git.write("package.json", Json.write(Map.of("scripts", Map.of("test", script))))
                  .commit("Test with " + script);
          return new Job(
              Project.of(clone.repository().tree(commit)),
              git.root(),
              folder,
              List.of(),
              Optional.empty());
        };
    var samples = new ArrayList<Sample>();
    var job = jobOf.apply("true");
    samples.add(sample("junit", JUNIT, job, () -> new JUnitReports(job).at(job.report())));
    samples.add(sample("go", GO, job, () -> new GoTest().results(job, finished)));
    samples.add(sample("cargo", CARGO, job, () -> new CargoTest().results(job, finished)));
    new TreeMap<>(JAVASCRIPT)
        .forEach((script, report) -> {
          var scripted = jobOf.apply(script);
          samples.add(
              sample(
                  script,
                  report,
                  scripted,
                  () -> new JavaScriptTests().results(scripted, finished)));
        });
    return samples;
  }

  private static Sample sample(String name, String report, Job job, Runnable reader) {
    return new Sample(
        name,
        report,
        text -> {
          job.write("report", text);
          reader.run();
        });
  }
}
