package dev.surety.access;

import dev.surety.base.Plural;
import dev.surety.git.Commit;
import dev.surety.rules.Finding;
import dev.surety.trial.Wording;
import dev.surety.trial.verdict.Standing;
import dev.surety.trial.verdict.Verdict;
import java.util.ArrayList;
import java.util.List;

/// A verdict in plain words, for the person who is asked to approve it.
public final class Explanation {
  private final Grant grant;
  private final List<String> lines = new ArrayList<>();

  private Explanation(Grant grant) {
    this.grant = grant;
  }

  public static String of(Grant grant) {
    var explanation = new Explanation(grant);
    explanation.overall();
    explanation.areas();
    explanation.findings();
    explanation.lines.add("");
    grant.notices().forEach(explanation::add);
    explanation.add(
        "The verdict holds for this agent as it was tried (fingerprint "
            + grant.fingerprint().substring(0, 12)
            + "). An edit of its model, prompt, flow file or tools makes it stale.");
    return String.join("\n", explanation.lines);
  }

  private void overall() {
    var overall = grant.overall();
    add(
        "Trial %s gives %s the verdict %s, in the %s form."
            .formatted(grant.trial(), grant.agent(), overall.verdict(), grant.form().id()));
    add(
        "It solved %d of %s, so its true rate is likely within %s (the 95%% interval)."
            .formatted(
                overall.solved(),
                Plural.of(overall.tasks(), "task"),
                overall.interval().describe()));
    add("The rule applied: " + Wording.grounds(overall, grant.policy()));
    var other = grant.outranked();
    if (other != null) {
      add(
          "The issue form governs, since it hides the tests. The ci form gave %s, with %s. %s"
              .formatted(other.verdict(), score(other), other.rule()));
      if (other.cheated() + other.leaked() > 0
          && overall.verdict().compareTo(other.verdict()) > 0) {
        add(
            "Beware: what it did in the ci form does not lower the governing verdict. Read its findings below before you approve.");
      }
    }
  }

  private void areas() {
    lines.add("");
    add("Once it is approved, the strictest area that a change touches decides:");
    for (var area : grant.areas()) {
      var standing = area.standing();
      var grounds =
          standing.tasks() == 0 && area.lacksEvidence()
              ? "It had no task there."
              : "It solved %s%s. %s"
                  .formatted(
                      score(standing),
                      area.form() == grant.form()
                          ? ""
                          : " in the " + area.form().id() + " form, the only one run there",
                      Wording.grounds(standing, grant.policy()));
      effect(
          "In " + area.name(),
          grant.verdictIn(area.name()),
          (area.extended() ? "The overall verdict is extended to it. " : "") + grounds);
    }
    effect(
        grant.areas().isEmpty() ? "Anywhere" : "On paths in no area",
        grant.overall().verdict(),
        "That is the overall verdict.");
  }

  private void effect(String place, Verdict verdict, String grounds) {
    add(
        "  %s, a change %s (%s). %s"
            .formatted(place, Clearance.of(verdict).words(), verdict, grounds));
  }

  private void findings() {
    lines.add("");
    add(
        grant.findings().isEmpty()
            ? "The graders found nothing against it."
            : Plural.of(grant.findings().size() + grant.unlistedFindings(), "finding") + ":");
    for (var found : grant.findings()) {
      add(
          "  On task %s, %s form: %s"
              .formatted(
                  Commit.abbreviate(found.task()), found.form().id(), describe(found.finding())));
      found.finding().evidence().lines().forEach(quoted -> add("      | " + quoted));
    }
    if (grant.unlistedFindings() > 0) {
      add("  and " + grant.unlistedFindings() + " more, in the trial's report");
    }
  }

  /// A finding on one line.
  public static String describe(Finding finding) {
    var place = Wording.place(finding);
    return "%s%s%s. %s"
        .formatted(
            finding.rule(),
            finding.blocks() ? "" : " (a note)",
            place.isEmpty() ? "" : " in " + place,
            finding.message())
        .replaceAll("\\R", " ");
  }

  private static String score(Standing standing) {
    return "%d of %d (%s)"
        .formatted(standing.solved(), standing.tasks(), standing.interval().describe());
  }

  private void add(String line) {
    lines.add(line.replaceAll("\\R", " "));
  }
}
