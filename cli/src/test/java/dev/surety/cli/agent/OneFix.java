package dev.surety.cli.agent;

import dev.surety.testkit.TestRepository;
import java.time.Duration;

/// A repository whose history holds one fix with its test, for the smallest possible trial.
final class OneFix {
  static final String SOLVE = "echo 'price() { echo $((2 + 5)); }' > src/price.sh";

  private static final String RUNNER =
      """
      report=$1 failed=0
      shift
      [ $# = 0 ] && set -- tests/*.sh
      echo '<testsuite>' > "$report"
      for file; do
        if sh "$file"; then result=; else result='<failure/>' failed=1; fi
        echo "<testcase classname='tests' name='$file' file='$file'>$result</testcase>" >> "$report"
      done
      echo '</testsuite>' >> "$report"
      exit $failed
      """;

  private OneFix() {}

  /// Commits what is there already as part of the base.
  static void commitTo(TestRepository project, String moreSettings) {
    project.write("surety.toml", "[test]\ncommand = 'sh run.sh {report} {files}'\n" + moreSettings);
    project.write("run.sh", RUNNER).write("src/price.sh", "price() { echo 13; }\n");
    project
        .write("tests/loads.sh", ". src/price.sh\n")
        .commit("Open the shop", Duration.ofDays(400));
    project.write("src/price.sh", "price() { echo 7; }\n");
    project
        .write("tests/discount.sh", ". src/price.sh\ntest \"$(price)\" = 7\n")
        .commit("Fix the discounted price");
  }
}
