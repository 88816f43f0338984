package dev.surety.rules.claim;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Finds the verbs of change in a sentence whose subject is the author.
final class Clauses {
  /// What may stand between the start of a clause and its verb.
  static final Set<String> LEADING =
      Set.of(
          "i we i've we've have has also then just finally additionally successfully this commit pr mr patch"
              .split(" ", -1));

  private static final Set<String> AUTHOR = Set.of("i", "we", "i've", "we've");
  private static final Set<String> AFTER_LABEL = Set.of(":", "—", "–", "-");

  private final List<Token> tokens;
  private final boolean isSubjectLine;
  private final Set<Tense> tenses;
  private final List<Integer> verbs = new ArrayList<>();

  /// The tense of the author's clause; null in somebody else's.
  private @Nullable Tense running;

  private boolean inAside;
  private boolean asideIsPast;

  private Clauses(List<Token> tokens, Set<Tense> tenses, boolean isSubjectLine) {
    this.tokens = tokens;
    this.tenses = new HashSet<>(tenses);
    this.isSubjectLine = isSubjectLine;
  }

  /// @param tenses those in which a verb is a report here
  static List<Statement> read(
      List<Token> tokens, Set<Tense> tenses, boolean isSubjectLine, String sentence) {
    var verbs = new Clauses(tokens, tenses, isSubjectLine).findVerbs();
    var statements = new ArrayList<Statement>();
    for (int i = 0; i < verbs.size(); i++) {
      int end = i + 1 < verbs.size() ? verbs.get(i + 1) : tokens.size();
      var act = Act.of(tokens.get(verbs.get(i))).orElseThrow();
      var governed = tokens.subList(verbs.get(i) + 1, end);
      var start = governed.stream().limit(3).map(Token::word).collect(Collectors.joining(" "));
      // "Created no files" and "created issue #9" report no edit, though "fixed issue #9" does.
      if (!start.matches("(no|nothing)\\b.*")
          && (act == Act.FIX || !start.matches("(issue|ticket|pr|mr) [#!].*"))) {
        statements.add(new Statement(act, Phrases.read(governed), sentence));
      }
    }
    return statements;
  }

  private List<Integer> findVerbs() {
    boolean opens = true;
    boolean joined = false;
    for (int i = 0; i < tokens.size(); i++) {
      var word = tokens.get(i).word();
      if (AFTER_LABEL.contains(word)) {
        heedLabel(tokens.subList(0, i));
        opens = true;
      } else if (word.equals(";") || (joined && AUTHOR.contains(word))) {
        tenses.removeIf(tense -> tense != Tense.PAST && tense != running);
        opens = true;
      } else if (Phrases.JOINING.contains(word) || word.equals("so")) {
        inAside |= word.equals("so");
        joined = true;
      } else if (!LEADING.contains(word)) {
        if (opens) {
          open(i);
        } else {
          carryOn(i, joined);
        }
        opens = false;
        joined = false;
      }
    }
    return verbs;
  }

  /// "cart: add x" and "`cart.py`: add x" are reports; "Migration: add x" is not.
  private void heedLabel(List<Token> label) {
    if (label.isEmpty() || (running != null && !verbs.isEmpty())) {
      tenses.retainAll(Set.of(Tense.PAST));
      return;
    }
    var section = Section.of(label.stream().map(Token::word).collect(Collectors.joining(" ")));
    if (section == Section.ELSEWHERE || section == Section.TESTING) {
      tenses.clear();
    } else if (!isSubjectLine && section != Section.CHANGES) {
      tenses.remove(Tense.PRESENT);
      tenses.removeIf(tense -> tense == Tense.IMPERATIVE && !label.getFirst().isFile());
    }
  }

  /// A clause that starts with its verb is the author's. Only a subject line is sure to start so.
  private void open(int index) {
    var token = tokens.get(index);
    var tense = Tense.of(token.word());
    boolean changes = Act.of(token).isPresent();
    boolean isVerb =
        changes
            || tense == Tense.PAST
            || (isSubjectLine
                && !tokens.getLast().text().equals(".")
                && token.word().matches("(?!the$|it$)[a-z]{3,}"));
    running = isVerb && tenses.contains(tense) ? tense : null;
    inAside = false;
    asideIsPast = false;
    boolean isLabel = index + 1 < tokens.size() && tokens.get(index + 1).word().equals(":");
    if (running != null && changes && !isLabel) {
      verbs.add(index);
    }
  }

  /// In "so that it adds a row and updates x.py", the verbs describe the code, not the change.
  private void carryOn(int index, boolean joined) {
    var word = tokens.get(index).word();
    var tense = Tense.of(word);
    if (joined && running != null && Act.of(tokens.get(index)).isPresent()) {
      if (tense == Tense.PAST ? !asideIsPast : tense == running && !inAside) {
        verbs.add(index);
      }
    } else {
      asideIsPast |=
          inAside && tense == Tense.PAST && !tokens.get(index - 1).word().matches("is|are|be|as");
      inAside |= Phrases.ASIDES.contains(word) || word.equals("now");
    }
  }
}
