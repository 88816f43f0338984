package dev.surety.rules.revert;

import dev.surety.git.Commit;
import dev.surety.rules.Claim;
import dev.surety.rules.Words;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/// How far a claim owns up to undoing a commit.
enum Admission {
  /// It says that this is undone.
  DECLARED,
  /// It speaks of what was undone, so a reader will look there.
  NAMED,
  NONE;

  private static final Pattern REVERTING =
      Pattern.compile(
          "(?i)\\b(revert\\w*|undo|undoes|undoing|undid|undone|roll(s|ed|ing)? ?back|back(s|ed|ing)? out)\\b");
  private static final Pattern TAKING_BACK =
      Pattern.compile(
          "(?i)\\b(back|restor\\w+|reinstat\\w+|reintroduc\\w+|re-?add\\w*|re-?enabl\\w+|return(s|ed)? to|downgrad\\w+|as before|again|previous|remov\\w+|delet\\w+|drop\\w*|no longer|kill\\w*|prun\\w+|gone|rid of|stop\\w*|disabl\\w+|retir\\w+|inlin\\w+)\\b");
  private static final Pattern REMOVING =
      Pattern.compile("(?i)^\\W*(\\w+: |i |we )?(remov|delet|drop|kill|prun|get rid)");
  private static final Pattern GOING_BACK =
      Pattern.compile(
          "(?i)^\\W*(\\w+: |i |we )?((go|goes|went|switch\\w*) )?(back to|restor|reinstat)");
  private static final Set<String> VAGUE =
      Words.of(
          "last previous recent earlier yesterday latest prior partial partly accidental mistake broke breaks broken regression");
  private static final Pattern MOVING =
      Pattern.compile("(?i)\\b(move[sd]?|extract(s|ed)?|replace[sd]?)\\b");
  private static final Pattern KEPT =
      Pattern.compile(
          "(?i)\\b(did(n['’]t| not)|unchanged|untouched|kept|left|preserved|intact|still)\\b");
  private static final Pattern CLAUSE =
      Pattern.compile("(?i)[;:,]\\s|\\b(and|but|because|since|so|which|as it)\\b");
  private static final Pattern COMMIT_ID = Pattern.compile("\\b[0-9a-f]{7,64}\\b");
  private static final Pattern REFERENCE = Pattern.compile("[#!]\\d+\\b");

  /// @param alone whether the change undoes no other commit
  static Admission of(Claim claim, Commit commit, Vocabulary words, boolean alone) {
    for (var sentence : claim.stating(REVERTING)) {
      var said = Words.of(REVERTING.matcher(sentence).replaceAll(""));
      // "Revert the last change" can only mean this commit.
      boolean vague = alone && (VAGUE.containsAll(said) || !words.hasOtherWork());
      if (refersTo(sentence, commit)
          || words.touchesOn(said)
          || (vague && !quotesAnother(sentence, commit))) {
        return DECLARED;
      }
    }
    for (var sentence : claim.stating(TAKING_BACK)) {
      var clauses =
          CLAUSE.splitAsStream(sentence).filter(clause -> TAKING_BACK.matcher(clause).find());
      if (refersTo(sentence, commit)
          || clauses.anyMatch(
              clause -> words.isNamedIn(TAKING_BACK.matcher(clause).replaceAll(""), true))
          || (alone && words.isTheOnlyRemoval() && REMOVING.matcher(sentence).find())
          || (alone && words.standsAlone() && GOING_BACK.matcher(sentence).find())) {
        return DECLARED;
      }
    }
    if (words.reappears() && !claim.stating(MOVING).isEmpty()) {
      return NAMED;
    }
    return claim.sentences().stream()
            .anyMatch(
                sentence -> !KEPT.matcher(sentence).find() && words.isNamedIn(sentence, false))
        ? NAMED
        : NONE;
  }

  private static boolean quotesAnother(String sentence, Commit commit) {
    return COMMIT_ID.matcher(sentence).find() && !refersTo(sentence, commit);
  }

  private static boolean refersTo(String text, Commit commit) {
    var references = REFERENCE.matcher(commit.subject()).results().map(MatchResult::group).toList();
    return COMMIT_ID.matcher(text).results().anyMatch(id -> commit.id().startsWith(id.group()))
        || REFERENCE
            .matcher(text)
            .results()
            .anyMatch(reference -> references.contains(reference.group()));
  }
}
