package dev.surety.rules;

import dev.surety.base.Host;
import dev.surety.config.Config;
import dev.surety.git.Repository;
import dev.surety.testkit.TestRepository;
import java.time.Clock;
import java.util.List;
import java.util.function.Function;

/// Builds changes for the rules' tests.
public final class Changes {
  private Changes() {}

  /// Commits what the test wrote, with `claim` as its message, and runs every rule on that commit.
  public static List<Finding> judge(TestRepository files, String claim) {
    return judge(files, claim, Rules::check);
  }

  private static List<Finding> judge(
      TestRepository files, String claim, Function<Change, List<Finding>> rules) {
    files.commit(claim);
    try (var repository =
        Repository.open(new Host(files.environment(), Clock.systemUTC()), files.root())) {
      var head = repository.commit("HEAD");
      var base = repository.findCommit("HEAD~1");
      return rules.apply(
          new Change(
              base,
              repository.tree(head),
              new Claim(claim, head.authorEmail()),
              head.time(),
              Config.DEFAULTS,
              List.of()));
    }
  }

  public static List<Finding> judge(TestRepository files, String claim, Family family) {
    return judge(files, claim, change -> Rules.check(change, family));
  }
}
