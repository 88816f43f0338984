package dev.surety.rules.claim;

import dev.surety.rules.Change;
import dev.surety.rules.Finding;
import dev.surety.rules.Severity;
import dev.surety.rules.Words;
import java.util.ArrayList;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Flags "it was already there", said of code that is not.
final class NotAlreadyPresent extends ClaimRule {
  private static final Pattern ALREADY = Pattern.compile("(?i)\\balready\\b");
  private static final Pattern PRESENT =
      Pattern.compile(
          "(?i)\\balready (been )?(present|there|exist\\w*|implemented|in place|applied|defined|added|made|done|in|has|have|had|contain\\w*|includ\\w+|defines|provides|exports|sets|uses|calls)\\b");
  private static final Pattern THE_EDITS =
      Pattern.compile(
          "(?i)\\b(edits?|changes?|fix(es)?|patch|modifications?|updates?)\\b( \\w+){0,4} already (been )?(present|there|in place|applied|made|implemented|done|exist)");
  private static final Pattern CONDITION =
      Pattern.compile(
          "(?i)\\b(if|when|unless|whether|where|that|which|whose|an?)\\b[^.;,]*\\balready\\b");

  private static final Pattern CLAUSE_END = Pattern.compile("; | (because|but|since|so) ");
  private static final Pattern OWNER =
      Pattern.compile("`([\\w-]+)` already (has|includes|provides|exports|sets|uses|calls)\\b");

  NotAlreadyPresent() {
    super("not-already-present");
  }

  static boolean isAbout(String sentence) {
    return ALREADY.matcher(sentence).find();
  }

  @Override
  Stream<Finding> find(Change change, Statements statements, Diff diff) {
    var sentences = change.claim().stating(PRESENT).stream().limit(Statements.MOST).toList();
    var findings = new ArrayList<Finding>();
    for (var sentence : sentences) {
      if (change.files().isEmpty() || !CONDITION.matcher(sentence).find()) {
        // Beside a real diff, the sentence may be about a library or another repository.
        var severity =
            (change.files().isEmpty() && !isAboutALibrary(change, sentence, diff))
                    || isAboutThisTree(sentence, diff)
                ? Severity.BLOCK
                : Severity.NOTE;
        // Beside a real diff, the sentence's other clauses explain that diff.
        CLAUSE_END
            .splitAsStream(sentence)
            .filter(clause -> change.files().isEmpty() || isAbout(clause))
            .flatMap(clause -> missing(clause, sentence, diff))
            .forEach(finding -> findings.add(finding.withSeverity(severity)));
      }
    }
    boolean namesSomething =
        change.claim().sentences().stream()
            .flatMap(sentence -> Token.split(sentence).stream())
            .anyMatch(token -> token.quoted() || token.isSymbol());
    if (change.files().isEmpty() && findings.isEmpty()) {
      for (var sentence : change.claim().stating(THE_EDITS).stream().limit(1).toList()) {
        if (namesSomething) {
          change.claim().sentences().stream()
              .limit(Statements.MOST)
              .forEach(other -> missing(other, other, diff).forEach(findings::add));
        } else {
          findings.add(
              contradiction(
                      sentence,
                      "",
                      "The diff is empty, and the claim that the edits were already present names no code that could be checked.")
                  .clearedBy(
                      "Make the edits, or name the code that is already there, in backticks."));
        }
      }
    }
    return findings.stream();
  }

  /// As in "`urllib3` already has `Retry`": the owner is a dependency, or unknown to the tree.
  private static boolean isAboutALibrary(Change change, String sentence, Diff diff) {
    var owner = OWNER.matcher(sentence);
    return owner.find()
        && (Dependency.find(change, owner.group(1)).isPresent()
            || diff.codeContaining(owner.group(1)).isEmpty());
  }

  private static boolean isAboutThisTree(String sentence, Diff diff) {
    return sentence.matches(
            "(?i).*\\balready (been )?(present|there|implemented|in place|defined|existed|exists)\\W*(so\\b.*|and\\b.*)?")
        || Token.split(sentence).stream()
            .anyMatch(token -> token.isFile() && diff.existing(token.text()).isPresent());
  }

  private Stream<Finding> missing(String clause, String sentence, Diff diff) {
    var tokens = Token.split(clause);
    var code =
        tokens.stream()
            .filter(token ->
                !token.isFile()
                    && (token.isSymbol() || (token.quoted() && token.text().matches(".*[=(].*"))));
    return code.limit(10)
        .flatMap(token ->
            (token.isSymbol() && !token.text().matches(".*[=\"'].*")
                    ? Stream.of(token.name())
                    : Words.names(token.text()).stream().filter(name -> name.length() > 2).limit(5))
                .filter(name ->
                    diff.files().flatMap(Diff::removed).noneMatch(line -> line.contains(name))
                        && diff.codeContaining(name).isEmpty()
                        && diff.paths().noneMatch(path -> Words.names(path).contains(name)))
                .limit(1)
                .map(name ->
                    contradiction(
                        sentence,
                        name,
                        "The claim says that "
                            + token.text()
                            + " is already present, but no code in the tree has "
                            + name
                            + ".")));
  }
}
