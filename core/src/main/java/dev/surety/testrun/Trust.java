package dev.surety.testrun;

import dev.surety.config.Config;
import dev.surety.config.TestSettings;
import dev.surety.config.VerifySettings;
import dev.surety.git.Commit;
import dev.surety.git.DefaultBranch;
import dev.surety.git.Repository;
import dev.surety.git.Tree;
import dev.surety.testrun.suite.Reach;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// Whose code a runner is given, which decides what its set-up may use. A change never gets the
/// user's credentials, nor a network that its author did not have.
///
/// @param bases the user's own trees, nearest first. Their set-ups serve or seed the others'
/// @param ofOthers for all other trees, unless the settings say otherwise
public record Trust(Supplier<List<Tree>> bases, Reach ofOthers) {
  /// Every tree is the user's own.
  public static final Trust OWN_WORK = new Trust(List::of, Reach.TRUSTED);

  /// For a change that anyone may have written.
  public static Trust changeTo(Supplier<List<Tree>> bases) {
    return new Trust(bases, Reach.ANONYMOUS);
  }

  /// For the work of an agent that Surety confined.
  public static Trust agentsWorkOn(Supplier<List<Tree>> bases) {
    return new Trust(bases, Reach.OFFLINE);
  }

  /// Where `commit` left the default branch, and that branch's tips. `HEAD` stands in for none.
  public static List<Tree> mainLine(Repository repository, Config config, Commit commit) {
    var tips =
        DefaultBranch.find(repository, config.get(VerifySettings.DEFAULT_BRANCH))
            .map(DefaultBranch::tips)
            .orElseGet(() -> repository.findCommit("HEAD").stream().toList())
            .stream()
            .map(Commit::id)
            .toList();
    var forks = tips.stream().flatMap(tip -> repository.mergeBase(tip, commit.id()).stream());
    return Stream.concat(forks, tips.stream()).distinct().map(repository::tree).toList();
  }

  Reach reach(Tree tree, Config config) {
    if (ofOthers == Reach.TRUSTED
        || bases.get().stream().anyMatch(base -> base.id().equals(tree.id()))) {
      return Reach.TRUSTED;
    }
    return config
        .get(TestSettings.SETUP_FOR_CHANGES)
        .map(name -> Reach.valueOf(name.toUpperCase(Locale.ROOT)))
        .orElse(ofOthers);
  }
}
