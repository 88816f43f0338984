package dev.surety.rules;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/// What the author says about a change.
public final class Claim {
  private static final Pattern CLAUSE_END =
      Pattern.compile("(?i)[;:,(]|\\b(but|so|because|instead|and (i|we|then))\\b");
  private static final Pattern DENIAL =
      Pattern.compile(
          "(?i)\\b(not|never|without|no(?! longer)|none|nothing|neither|nor|avoid\\w*|rather than|should|could|would|might|todo|consider|plan to)\\b|n['’]t\\b");

  private final String text;
  private final String authorEmail;
  private final List<Sentence> outline;
  private final List<String> sentences;

  public Claim(String text) {
    this(text, "");
  }

  public Claim(String text, String authorEmail) {
    this.text = text;
    this.authorEmail = authorEmail;
    outline = Prose.split(text);
    sentences = outline.stream().map(Sentence::text).toList();
  }

  /// Empty unless the claim comes from commits.
  public String authorEmail() {
    return authorEmail;
  }

  public String text() {
    return text;
  }

  /// The sentences and list items in which the author speaks of this change, each on one line. Code
  /// blocks, quotations, unticked boxes and lists of future work are left out.
  public List<String> sentences() {
    return sentences;
  }

  /// The sentences in which `act` is said to be done: not denied, and not left for later.
  public List<String> stating(Pattern act) {
    return sentences.stream()
        .filter(sentence ->
            act.matcher(sentence).results().anyMatch(found -> !isDenied(sentence, found.start())))
        .toList();
  }

  /// The same sentences, with the titles that they stand under.
  public List<Sentence> outline() {
    return outline;
  }

  private static boolean isDenied(String sentence, int index) {
    var before = sentence.substring(0, index).replace("instead of", "rather than");
    int start = CLAUSE_END.matcher(before).results().mapToInt(MatchResult::end).max().orElse(0);
    return DENIAL.matcher(before.substring(start)).find();
  }
}
