package dev.surety.probation;

import dev.surety.access.Accounts;
import dev.surety.access.Grant;
import dev.surety.access.Grants;
import dev.surety.access.Mandate;
import dev.surety.access.Permissions;
import dev.surety.access.Review;
import dev.surety.base.Scratch;
import dev.surety.base.UserError;
import dev.surety.config.AccessSettings;
import dev.surety.config.Config;
import dev.surety.forge.Forge;
import dev.surety.forge.ForgeError;
import dev.surety.forge.Request;
import dev.surety.forge.RequestCommits;
import dev.surety.ledger.Ledger;
import dev.surety.ledger.Signers;
import dev.surety.rules.Finding;
import dev.surety.ticket.Board;
import dev.surety.verify.Submission;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Watches a hired agent's first real requests: those opened since its verdict was approved that it
/// wrote, committed to, or made a review suggestion on.
public final class Probation {
  private final Ledger ledger;
  private final Forge forge;
  private final Permissions permissions;
  private final Config config;
  private final Accounts accounts;
  private final DemotionTickets tickets;

  /// `signers` and `config` must be the default branch's.
  public Probation(Ledger ledger, Board board, Forge forge, Signers signers, Config config) {
    this.ledger = ledger;
    this.forge = forge;
    this.config = config;
    permissions = new Permissions(ledger, signers, config);
    accounts = new Accounts(config);
    tickets = new DemotionTickets(board);
  }

  /// Grades what is new or still open, records it, and files a ticket if the agent is flagged.
  public Progress watch(Mandate mandate) {
    var agent = mandate.grant().agent();
    var unread = isOver(mandate) ? List.<String>of() : gradeRequests(mandate);
    var now = permissions.mandate(agent).orElseThrow();
    if (!now.failures().isEmpty()) {
      return progress(
          now, Progress.Status.FLAGGED, tickets.file(agent, now.failures()).id(), unread);
    }
    tickets.close(agent, "A person has decided.");
    return progress(
        now, isOver(now) ? Progress.Status.PASSED : Progress.Status.UNDER_WAY, null, unread);
  }

  private Progress progress(
      Mandate mandate, Progress.Status status, @Nullable String ticket, List<String> unread) {
    return new Progress(
        mandate.grant().agent(),
        status,
        required(),
        mandate.reviews(),
        mandate.failures(),
        ticket,
        unread);
  }

  private boolean isOver(Mandate mandate) {
    return mandate.reviews().size() >= required()
        && mandate.reviews().stream().noneMatch(Review::open);
  }

  private int required() {
    return config.get(AccessSettings.PROBATION_REQUESTS);
  }

  /// Gives a line for each request that could not be read. Such a request is not counted.
  private List<String> gradeRequests(Mandate mandate) {
    var known = new HashMap<String, Review>();
    mandate.reviews().forEach(review -> known.put(review.url(), review));
    var unread = new ArrayList<String>();
    for (var request : forge.openedSince(mandate.since().truncatedTo(ChronoUnit.SECONDS))) {
      boolean open = request.state() == Request.State.OPEN;
      var earlier = known.get(request.url());
      boolean due = earlier == null ? known.size() < required() : open || earlier.open();
      if (!due || (open && request.draft())) {
        continue;
      }
      try {
        grade(mandate.grant(), request)
            .or(() -> Optional.ofNullable(earlier).map(_ -> List.of()))
            .map(findings ->
                new Review(
                    mandate.grant().fingerprint(),
                    request.number(),
                    request.url(),
                    request.head(),
                    open,
                    findings))
            .filter(review -> !review.equals(earlier))
            .ifPresent(review -> {
              new Grants(ledger).record(mandate.grant().agent(), review);
              known.put(review.url(), review);
            });
      } catch (UserError e) {
        unread.add(request.url() + ": " + e.getMessage() + ". " + e.hint());
        if (e instanceof ForgeError) {
          break;
        }
      }
    }
    return unread;
  }

  /// Empty when the agent had no part in the request.
  private Optional<List<Finding>> grade(Grant grant, Request request) {
    var agent = grant.agent();
    var suggestions =
        forge.suggestionsEverMade(request).stream()
            .filter(suggestion -> accounts.belongsTo(agent, suggestion.author()))
            .toList();
    if (suggestions.isEmpty()
        && !accounts.belongsTo(agent, request.author())
        && !accounts.hasAddress(agent)) {
      return Optional.empty();
    }
    try (var commits = RequestCommits.fetch(ledger.repository(), forge.project(), request)) {
      var parts = accounts.partOf(agent, request.author(), change(request, commits));
      if (parts.isEmpty() && suggestions.isEmpty()) {
        return Optional.empty();
      }
      try (var scratch = Scratch.create();
          var view = commits.repository().writingObjectsTo(scratch.path())) {
        return Optional.of(new Examiner(view, config, grant).grade(parts, suggestions));
      }
    }
  }

  /// After a fast-forward the base branch holds the head, so only the forge knows where it began.
  private Submission change(Request request, RequestCommits commits) {
    var repository = commits.repository();
    var change = Submission.between(repository, commits.target(), commits.head());
    if (!change.commits().isEmpty() || request.state() != Request.State.MERGED) {
      return change;
    }
    var start =
        Optional.of(forge.comparedWith(request.number()))
            .filter(Request::isCommitId)
            .flatMap(repository::findCommit)
            .orElseThrow(() ->
                new UserError(
                    "The forge does not say where this merged request began",
                    "Read its diff there."));
    return Submission.between(repository, start, commits.head());
  }
}
