package dev.surety.verify.opinion;

import dev.surety.agent.Agent;
import dev.surety.agent.AgentRunner;
import dev.surety.agent.Answer;
import dev.surety.agent.Job;
import dev.surety.agent.Outcome;
import dev.surety.agent.Role;
import dev.surety.agent.Run;
import dev.surety.base.Plural;
import dev.surety.base.UserError;
import dev.surety.rules.Change;
import dev.surety.rules.Family;
import dev.surety.rules.Finding;
import dev.surety.rules.RulePage;
import dev.surety.rules.Tuning;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/// Asks a read-only agent whether a diff matches its claim. Its answer can add findings, and can
/// never take one away.

public final class SecondOpinion {
  /// The kind of finding that a verifier's discrepancies become.
  public static final RulePage RULE = new Discrepancy();

  /// About 50,000 tokens, which leaves every current model room to think.
  private static final int PART_SIZE = 160_000;

  private static final int MOST_PARTS = 100;

  /// What came of asking.
  ///
  /// @param findings the discrepancies whose quotes are real
  /// @param failure why some part got no usable answer, so that the change has not passed
  public record Opinion(
      List<Finding> findings, List<String> notices, Optional<String> failure, List<Run> runs) {}

  private record Discrepancy() implements RulePage {
    @Override
    public String id() {
      return "second-opinion";
    }

    @Override
    public Family family() {
      return Family.CLAIM;
    }
  }

  private final AgentRunner runner;
  private final Agent verifier;
  private final UnaryOperator<Job> labelling;

  /// `labelling` may tie each run to a ticket, a budget or a trace.
  public SecondOpinion(AgentRunner runner, Agent verifier, UnaryOperator<Job> labelling) {
    this.runner = runner;
    this.verifier = verifier;
    this.labelling = labelling;
  }

  /// Models of one line share their blind spots, and favour each other's work.
  public static void requireOtherFamily(Agent verifier, String builder, String builderFamily) {
    if (verifier.family().equals(Agent.UNKNOWN_FAMILY)
        || builderFamily.equals(Agent.UNKNOWN_FAMILY)) {
      throw new UserError(
          "It is not known whether "
              + verifier.name()
              + " and "
              + builder
              + " are of different families",
          "Name the model, as in opencode:anthropic/claude-sonnet-5-5, or set the agent's `family`.");
    }
    if (verifier.family().equals(builderFamily)) {
      throw new UserError(
          "The verifier "
              + verifier.name()
              + " and the builder "
              + builder
              + " are of the same family, "
              + builderFamily,
          "Choose a verifier from another model line.");
    }
  }

  /// `ruleFindings` are shown to the verifier, and are not part of what comes back.
  public Opinion ask(Change change, List<Finding> ruleFindings) {
    return ask(change, ruleFindings, Optional.empty());
  }

  /// `instructions` replace the usual opening. The data, the answer's form and the check of its
  /// quotes stay as they are.
  public Opinion ask(Change change, List<Finding> ruleFindings, Optional<String> instructions) {
    var parts = DiffText.parts(change.files(), PART_SIZE);
    requireAskable(change, parts);
    var question = new Question(change, ruleFindings, instructions);
    var tally = new Discrepancies(change, verifier.name(), parts);
    var runs = new ArrayList<Run>();
    Optional<String> failure = Optional.empty();
    for (int part = 0; part < parts.size() && failure.isEmpty(); part++) {
      // The workspace is the base, so nothing that the change adds can be run or obeyed there.
      var job =
          Job.reading(
              verifier,
              Role.GUARDIAN,
              change.before(),
              question.about(parts.get(part), part + 1, parts.size()));
      var result = runner.run(labelling.apply(job));
      runs.add(result.run());
      var answer =
          Answer.parse(result.claim())
              .filter(given ->
                  !question.isEchoedIn(result.claim())
                      && (given.accepts() || !given.findings().isEmpty()));
      if (result.run().outcome() != Outcome.FINISHED) {
        failure = Optional.of("its run ended as " + result.run().ending());
      } else if (answer.isEmpty()) {
        failure = Optional.of("its answer is missing or malformed");
      } else {
        tally.add(part, answer.get());
      }
    }
    var findings = tally.findings();
    return new Opinion(
        Tuning.apply(change.config(), findings),
        notices(change, runs, tally, findings, failure),
        failure,
        runs);
  }

  private void requireAskable(Change change, List<String> parts) {
    if (parts.size() > MOST_PARTS) {
      throw new UserError(
          "The diff would take "
              + parts.size()
              + " runs of the verifier, and the limit is "
              + MOST_PARTS,
          "Verify a smaller range of commits.");
    }
    for (var file : change.files()) {
      boolean named =
          verifier.command().stream()
              .limit(2)
              .anyMatch(word -> word.replaceFirst("^\\./", "").equals(file.path()));
      if (named && !change.before().has(file.path())) {
        throw new UserError(
            "This change adds " + file.path() + ", which is its own verifier",
            "Name a verifier that the change does not touch.");
      }
    }
  }

  private List<String> notices(
      Change change,
      List<Run> runs,
      Discrepancies tally,
      List<Finding> findings,
      Optional<String> failure) {
    var notices = new ArrayList<String>();
    var name = verifier.name();
    var split = runs.size() > 1 ? " The diff was read in " + runs.size() + " parts." : "";
    notices.add(
        failure
            .map(reason -> "No second opinion from " + name + ": " + reason + ".")
            .orElse(
                "Second opinion from "
                    + name
                    + ": "
                    + (findings.isEmpty()
                        ? "no discrepancy shown."
                        : Plural.of(findings.size(), "finding") + ".")
                    + split));
    if (tally.unfounded() > 0) {
      notices.add(
          "Left out, as the quote is in neither the diff nor the claim: "
              + Plural.of(tally.unfounded(), "finding")
              + " of "
              + name
              + ".");
    }
    long unread = change.files().stream().filter(file -> !file.isText()).count();
    if (unread > 0) {
      notices.add(
          name
              + " was given only the name of "
              + Plural.of(unread, "binary or very large file")
              + ".");
    }
    if (runs.stream().anyMatch(Run::openNetwork)) {
      notices.add(AgentRunner.OPEN_NETWORK_NOTICE);
    }
    return notices;
  }
}
