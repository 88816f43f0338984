package dev.surety.rules.claim;

import dev.surety.rules.Sentence;
import java.util.regex.Pattern;

/// What a heading, a lead-in or a label says that the text under it is about.
enum Section {
  UNTITLED,
  CHANGES,
  /// A title that could stand over anything.
  UNKNOWN,
  /// How the work was tried out. Of what was made for that, only tests are kept.
  TESTING,
  /// The past, the future, other people's work, or files that were only read.
  ELSEWHERE;

  private static final Pattern ABOUT_ELSEWHERE =
      Pattern.compile(
          "(?i)\\b(to ?do|next|follow[- ]?ups?|future|later|remaining|not|out of scope|suggest\\w*|recommend\\w*|propos\\w+|plan|options?|alternatives?|considered|approaches|tried|attempts?|upstream|release notes|changelog from|root cause|cause|background|context|history|problem|motivation|investigation|analysis|findings|before|previous\\w*|usage|examples?|how (to|it)|steps|repro\\w*|limitations?|known|caveats?|noticed|unrelated|pre-?existing|already|if|you|your)\\b|n['’]t\\b");
  private static final Pattern ABOUT_TESTING =
      Pattern.compile("(?i)\\b(testing|tested|verif\\w+|validation|validated|qa)\\b");
  private static final Pattern ABOUT_CHANGES =
      Pattern.compile(
          "(?i)\\b(changes|changed|modified|edited|touched|what i did)\\b|^\\W*(summary|description|fix|solution|implementation|this (pr|commit|change)|added|created|removed|deleted|updated|renamed)\\W*$");

  static Section of(String title) {
    return ABOUT_ELSEWHERE.matcher(title).find()
        ? ELSEWHERE
        : ABOUT_TESTING.matcher(title).find()
            ? TESTING
            : ABOUT_CHANGES.matcher(title).find() ? CHANGES : UNKNOWN;
  }

  /// The innermost title decides, unless an outer one has turned away from the change.
  static Section of(Sentence sentence) {
    var section = UNTITLED;
    for (var title : sentence.titles()) {
      var inner = of(title);
      section = section.compareTo(TESTING) < 0 || inner == ELSEWHERE ? inner : section;
    }
    return section;
  }
}
