package dev.surety.rules.claim;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// Splits what a verb governs into noun phrases, as far as they are about the work.
final class Phrases {
  static final Set<String> JOINING = words(", ; : and plus but & — – -");

  /// After these, names are context: a reason, a model to follow, a condition.
  static final Set<String> ASIDES =
      words(
          "so because since which that who when whenever where while if unless until like per see"
              + " following similar mirroring matching instead rather without not no using than before"
              + " after is are was were will can should would e.g i.e ( based ahead except later next"
              + " alongside beside against near versus vs unlike");

  private static final Set<String> PREPOSITIONS =
      words(
          "to in into inside from with for of on at under about around across by via as between over → ");
  private static final Set<String> ENDS = words(". ; but —");
  private static final Set<String> LINKS = words("called named along");
  private static final Set<String> AFTER_A_SUBJECT = words("is are was were will can");

  /// Words that turn from the work to another deed ("and ran"), a purpose or a model.
  private static final Pattern DIGRESSION =
      Pattern.compile(
          "(and|,) (then |i |we )?(?!(named|called|param\\w+|detailed|related|associated|dedicated) )([\\w-]{3,}ed|(re-?)?ran|kept|left|read|found|built|took|saw) .*"
              + "|, (?!including)\\w{3,}ing .*"
              + "|as (\\w+ed|in|shown|with) .*|for use .*|to (be .*|[a-z]+ (the|a|an|its?|them) .*)"
              + "|(in|with) the (same|style|manner|spirit) .*");

  private Phrases() {}

  static List<Phrase> read(List<Token> tokens) {
    var phrases = new ArrayList<Phrase>();
    var current = new ArrayList<Token>();
    var preposition = "";
    for (int i = 0; i <= tokens.size(); i++) {
      var word = i < tokens.size() ? tokens.get(i).word() : ".";
      var ahead =
          tokens.subList(i, Math.min(tokens.size(), i + 3)).stream()
              .map(token -> token.word() + " ")
              .collect(Collectors.joining());
      boolean ends =
          ENDS.contains(word)
              || ASIDES.contains(word)
              || DIGRESSION.matcher(ahead).matches()
              || (JOINING.contains(word)
                  && i + 1 < tokens.size()
                  && Act.of(tokens.get(i + 1)).isPresent())
              // "Tests covering x"
              || (word.endsWith("ing")
                  && !current.isEmpty()
                  && current.getLast().word().matches("tests?|specs?|cases?"));
      if (!ends
          && !JOINING.contains(word)
          && !PREPOSITIONS.contains(word)
          && !LINKS.contains(word)) {
        if (!Clauses.LEADING.contains(word) || !current.isEmpty()) {
          current.add(tokens.get(i));
        }
        continue;
      }
      // In "and the tests are unchanged", the phrase is the subject of another clause.
      if (!current.isEmpty() && !AFTER_A_SUBJECT.contains(word)) {
        phrases.add(new Phrase(preposition, List.copyOf(current)));
      }
      current.clear();
      if (ends) {
        break;
      }
      if (PREPOSITIONS.contains(word)) {
        preposition = word;
      } else if (ahead.matches("\\S+ an? .*") && !preposition.matches("with|for")) {
        // "Added x to cart.py and a test": an article starts another object.
        preposition = "";
      }
    }
    return phrases;
  }

  private static Set<String> words(String list) {
    return Set.of(list.strip().split(" ", -1));
  }
}
