package dev.surety.work;

import dev.surety.base.Durations;
import dev.surety.base.UserError;
import dev.surety.config.VerifySettings;
import dev.surety.forge.Forge;
import dev.surety.forge.Remotes;
import dev.surety.forge.Request;
import dev.surety.git.Commit;
import dev.surety.git.DefaultBranch;
import dev.surety.git.RefLocks;
import dev.surety.ledger.LedgerSync;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/// The forge's default branch, which each change reaches through a pull request and the gate.
final class Proposals implements Destination {
  private static final Duration POLL = Duration.ofMinutes(1);

  /// Below the forges' limits on a description.
  private static final int CLAIM_LIMIT = 50_000;

  private final Site site;
  private final Forge forge;
  private final String remote;
  private final String base;
  private final Map<Integer, Instant> polled = new ConcurrentHashMap<>();

  Proposals(Site site) {
    this.site = site;
    var repository = site.repository();
    forge = Forge.open(repository, Optional.empty(), Optional.empty());
    remote =
        Remotes.of(repository)
            .holding(forge.project())
            .orElseThrow(() ->
                new UserError(
                    "There is no remote to push to", "Add one, or turn work.pull_requests off."));
    base =
        DefaultBranch.find(repository, site.config().get(VerifySettings.DEFAULT_BRANCH))
            .orElseThrow(() ->
                new UserError("The default branch is not known", "Set verify.default_branch."))
            .name();
  }

  @Override
  public String name() {
    return base;
  }

  @Override
  public Commit tip() {
    var ref = "refs/surety/work/base";
    try (var _ = site.locks().exclusive(ref)) {
      RefLocks.clear(site.repository(), "refs/surety/work");
      site.repository()
          .git()
          .run(
              "fetch",
              "--quiet",
              "--no-tags",
              "--no-write-fetch-head",
              "--no-recurse-submodules",
              "--refmap=",
              "--",
              remote,
              "+refs/heads/" + base + ":" + ref);
      return site.repository().commit(ref);
    }
  }

  /// Pushes the commit and gives its request's number. Doing so again opens no second request.
  int propose(Attempt attempt, Commit merged, boolean hasSpec) {
    site.repository()
        .git()
        .run(
            "push",
            "--quiet",
            "--force",
            "--",
            remote,
            merged.id() + ":refs/heads/" + attempt.branch());
    if (hasSpec) {
      // The gate may run in another clone, and asks for the evidence on this commit.
      var _ = new LedgerSync(site.ledger(), remote).exchange();
    }
    var claim = attempt.work().claim();
    // GitLab would obey a line that starts with a slash, such as /merge.
    var shown =
        claim
            .substring(0, Math.min(CLAIM_LIMIT, claim.length()))
            .replaceAll("(?m)^(\\h*+)/", "$1\\\\/");
    return forge.openRequestsFrom(attempt.branch()).stream()
        .findFirst()
        .orElseGet(() ->
            forge.openRequest(
                attempt.branch(),
                base,
                merged.subject(),
                "Ticket: " + attempt.ticket() + "\n\n" + shown));
  }

  /// The request as it is now, unless it was read a moment ago.
  Optional<Request> poll(int number) {
    if (!Durations.apart(polled.getOrDefault(number, Instant.EPOCH), site.now(), POLL)) {
      return Optional.empty();
    }
    polled.put(number, site.now());
    return Optional.of(forge.request(number));
  }
}
