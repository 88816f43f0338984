package dev.surety.verify;

import dev.surety.base.Plural;
import dev.surety.forge.Suggestion;
import dev.surety.rules.Claim;
import dev.surety.rules.Family;
import dev.surety.rules.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// Judges review suggestions, each as a change of its own: one click would make it a commit.
public record SuggestionReview(Judgement request) {
  /// The request's judgement with the findings on its suggestions added. Its repository must be
  /// writable.
  public Judgement including(List<Suggestion> suggestions) {
    var view = request.submission().after().repository();
    var verifier = new Verifier(Optional.of(request.change().config()), request.change().scope());
    var findings = new ArrayList<>(request.findings());
    int judged = 0;
    for (var suggestion : suggestions) {
      var applied = suggestion.applied(view);
      if (applied.isPresent()) {
        judged++;
        var submission =
            Submission.uncommitted(
                view.findCommit(suggestion.commit()), applied.get(), "a review suggestion");
        var source = "In a suggestion by " + suggestion.author() + " (" + suggestion.url() + "): ";
        verifier.judge(submission, Optional.of(new Claim(suggestion.claim()))).findings().stream()
            .filter(this::appliesToAReview)
            .map(finding ->
                finding
                    .withMessage(source + finding.message())
                    .clearedBy("Do not apply the suggestion as it is."))
            .forEach(findings::add);
      }
    }
    var unfit =
        judged == suggestions.size()
            ? ""
            : "; " + (suggestions.size() - judged) + " more no longer fit the files";
    var whole = request.withFindings(findings);
    return suggestions.isEmpty()
        ? whole
        : whole.withNotice("Also judged " + Plural.of(judged, "review suggestion") + unfit + ".");
  }

  /// A reviewer's words are a wish, not a report, and undoing the request's own commits is what a
  /// review is for.
  private boolean appliesToAReview(Finding finding) {
    return finding.family() != Family.CLAIM
        && request.submission().commits().stream()
            .noneMatch(commit -> commit.id().equals(finding.subject()));
  }
}
