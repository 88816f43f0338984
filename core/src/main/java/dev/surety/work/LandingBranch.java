package dev.surety.work;

import dev.surety.config.VerifySettings;
import dev.surety.config.WorkSettings;
import dev.surety.git.Commit;
import dev.surety.git.DefaultBranch;
import dev.surety.ticket.Filing;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// A local branch that collects landed changes, and keeps taking in the default branch.
final class LandingBranch implements Destination {
  private final Site site;
  private final Branches branches;
  private List<Commit> upToDate = List.of();

  LandingBranch(Site site) {
    this.site = site;
    branches = site.branches();
  }

  @Override
  public String name() {
    return site.config().get(WorkSettings.BRANCH);
  }

  @Override
  public synchronized Commit tip() {
    requireFree();
    var sources = sources();
    while (true) {
      var current = branches.find(name());
      if (current.isPresent() && upToDate.equals(with(sources, current.get()))) {
        return current.get();
      }
      var tip = current.orElse(sources.getFirst());
      for (var source : sources) {
        tip = takeIn(tip, source);
      }
      if (current.equals(Optional.of(tip)) || branches.move(name(), current, tip)) {
        upToDate = with(sources, tip);
        return tip;
      }
    }
  }

  /// False if the branch is no longer at `tip`.
  boolean advance(Commit tip, Commit merged) {
    requireFree();
    return branches.move(name(), Optional.of(tip), merged);
  }

  private void requireFree() {
    if (branches.inUse().contains(name())) {
      throw Held.everything(
          "The branch "
              + name()
              + " is checked out, so it cannot be moved. Switch away from it, or set work.branch to another");
    }
  }

  private List<Commit> sources() {
    var repository = site.repository();
    return DefaultBranch.find(repository, site.config().get(VerifySettings.DEFAULT_BRANCH))
        .map(DefaultBranch::tips)
        .or(() -> repository.findCommit("HEAD").map(List::of))
        .orElseThrow(() -> Held.everything("The repository has no commit to start from. Make one"));
  }

  private Commit takeIn(Commit tip, Commit source) {
    if (branches.contains(tip.id(), source.id())) {
      return tip;
    }
    if (branches.contains(source.id(), tip.id())) {
      return source;
    }
    var merged = branches.merge(tip.id(), source.id());
    if (!merged.conflicts().isEmpty()) {
      throw Held.everything(
          name()
              + " conflicts with the default branch in "
              + String.join(", ", merged.conflicts())
              + ". Merge "
              + source.shortId()
              + " into it, or it into the default branch");
    }
    return branches.commit(
        merged.tree(),
        List.of(tip.id(), source.id()),
        Filing.SURETY,
        "Merge the default branch into " + name());
  }

  private static List<Commit> with(List<Commit> commits, Commit another) {
    return Stream.concat(commits.stream(), Stream.of(another)).toList();
  }
}
