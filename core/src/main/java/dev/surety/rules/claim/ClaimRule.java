package dev.surety.rules.claim;

import dev.surety.rules.Change;
import dev.surety.rules.Claim;
import dev.surety.rules.Family;
import dev.surety.rules.Finding;
import dev.surety.rules.Rule;
import dev.surety.rules.Severity;
import java.util.HashSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// A rule that holds the claim against the diff.
abstract class ClaimRule implements Rule {
  private static final Pattern SQUASHED = Pattern.compile(".*\\(#\\d+\\)\\R\\R\\* ");

  private static final Pattern TAKEN_BACK =
      Pattern.compile(
          "(?i)\\b(revert|restor|undid|undo|(roll|back)\\w* (back|out)|re-?add|delet|remov|drop|renam)");

  private final String id;

  ClaimRule(String id) {
    this.id = id;
  }

  abstract Stream<Finding> find(Change change, Statements statements, Diff diff);

  @Override
  public String id() {
    return id;
  }

  @Override
  public Family family() {
    return Family.CLAIM;
  }

  @Override
  public List<Finding> check(Change change) {
    if (change.claim().sentences().isEmpty()) {
      return List.of();
    }
    var seen = new HashSet<String>();
    return find(change, Statements.of(change), Diff.of(change))
        .filter(finding -> seen.add(finding.subject() + finding.path() + finding.line()))
        .map(finding ->
            finding.blocks()
                    && (isFromSquashedCommit(change.claim(), finding)
                        || isTakenBack(change.claim(), finding))
                ? finding.withSeverity(Severity.NOTE)
                : finding)
        .limit(20)
        .toList();
  }

  /// A forge's squash lists each commit's message, and later commits may have overtaken any of
  /// them.
  private static boolean isFromSquashedCommit(Claim claim, Finding finding) {
    return SQUASHED.matcher(claim.text()).lookingAt()
        && claim.text().split("\\R\\R\\* ", -1).length > 2
        && !finding.evidence().startsWith("claim: " + claim.sentences().getFirst());
  }

  /// A later sentence, or a later commit of a range, says that the same thing was undone.
  private static boolean isTakenBack(Claim claim, Finding finding) {
    return !finding.subject().isEmpty()
        && claim.stating(TAKEN_BACK).stream()
            .filter(sentence ->
                !finding
                    .evidence()
                    .startsWith(
                        "claim: " + sentence.substring(0, Math.min(100, sentence.length()))))
            .anyMatch(sentence -> sentence.contains(finding.subject()));
  }

  /// A blocking finding that quotes the sentence which the diff contradicts.
  Finding contradiction(String sentence, String subject, String message) {
    return block(message)
        .about(subject)
        .quoting("claim: " + sentence)
        .clearedBy("Make the change, or correct the claim.");
  }
}
