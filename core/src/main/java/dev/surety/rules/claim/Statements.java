package dev.surety.rules.claim;

import dev.surety.rules.Change;
import dev.surety.rules.Claim;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Reads a claim's statements. It knows only the plain forms in which summaries are written, and
/// takes nothing from a sentence it cannot follow.
record Statements(List<Statement> all) {
  /// What may stand between the start of a clause and its verb.
  private static final Set<String> LEADING =
      Set.of(
          "i",
          "we",
          "i've",
          "we've",
          "have",
          "has",
          "also",
          "then",
          "just",
          "finally",
          "additionally",
          "successfully",
          "this",
          "commit",
          "pr",
          "mr",
          "patch");

  private static final Set<String> JOINING =
      Set.of(",", ";", ":", "and", "plus", "but", "&", "—", "–", "-");
  private static final Set<String> PREPOSITIONS =
      Set.of(
          "to", "in", "into", "inside", "from", "with", "for", "of", "on", "at", "under", "about",
          "around", "across", "by", "via", "as", "between", "over", "->", "→");

  /// After these, names are context: a reason, a model to follow, a condition.
  private static final Set<String> ASIDES =
      Set.of(
          "so",
          "because",
          "since",
          "which",
          "that",
          "who",
          "when",
          "whenever",
          "where",
          "while",
          "if",
          "unless",
          "until",
          "like",
          "per",
          "see",
          "following",
          "similar",
          "mirroring",
          "matching",
          "instead",
          "rather",
          "without",
          "not",
          "no",
          "using",
          "than",
          "before",
          "after",
          "is",
          "are",
          "was",
          "were",
          "will",
          "can",
          "should",
          "would",
          "e.g",
          "i.e",
          "(",
          "based",
          "ahead",
          "except",
          "later",
          "next");

  private static final Pattern HYPOTHETICAL =
      Pattern.compile(
          "(?i)^[a-z -]{0,30}\\b(remaining|to ?do|later|next|follow-?ups?|not (yet )?done|out of scope|future)\\b[a-z -]{0,20}:|^\\W*(revert\\b|once\\b|todo|next|later|follow-?up|future|if\\b|to (use|run|try|reproduce|enable|test|upgrade|migrate)|you\\b|users? (should|must|can|need)|please|previously|before\\b)|\\b(should|could|would|will|might|must|needs? to|going to|in a (later|separate|follow-?up|future|previous)|(an? )?earlier (commit|change|pr|attempt|draft)|(i|we) (first|initially)|already)\\b|\\?$");
  private static final Pattern PASSIVE =
      Pattern.compile(
          "(?i)^((?:the |a |an |new )*\\S+(?: \\w+)?) (?:was|were|has been|have been|is now|are now) (added|created|updated|removed|deleted|renamed|upgraded|bumped)\\b(?! (?:in|by) )(.*)");

  private static final Pattern GONE =
      Pattern.compile(
          "(?:^|[;,] (?:so |and )?| and )([`\\w.()]++) (?:is (?:now )?gone|has been (?:removed|deleted)(?! (?:in|by|from|upstream)))\\b");

  private static final Pattern DESCRIBES =
      Pattern.compile(
          "(?i)^(?:the )?(readme|docs|changelog|\\S+\\.md) now (?:describe|document|mention|list|explain|cover)s?\\b.*");

  /// Words that turn from the work to another deed ("and ran"), a purpose or a model.
  private static final Pattern DIGRESSION =
      Pattern.compile(
          "(and|,) (then |i |we )?(?!(named|called|param\\w+|detailed|related|associated|dedicated) )([\\w-]{3,}ed|(re-?)?ran|kept|left|read|found|built|took|saw) .*"
              + "|as (\\w+ed|in|shown|with) .*|for use .*|to (be .*|[a-z]+ (the|a|an|its?|them) .*)"
              + "|(in|with) the (same|style|manner|spirit) .*");

  /// A list item such as "`store.py`: saves the count", unless it reports a test run or no change.
  private static final Pattern LABELLED =
      Pattern.compile(
          "(?i)\\S+(:| [-–—]) (?!.*\\b(no|not|nothing|already|un\\w+ed|left|kept|still|same|pass\\w*|fail\\w*|ok|green|only read|reviewed|checked)\\b)\\D.*");

  /// Under such a heading, a listed file is only spoken of.
  private static final Pattern REMARKS =
      Pattern.compile(
          "(?i)notes?|context|background|verification|testing|(files )?(read|reviewed)");

  static Statements of(Change change) {
    return change.reading(Statements.class, _ -> read(change.claim()));
  }

  static Statements read(Claim claim) {
    var statements = new ArrayList<Statement>();
    boolean inRemarks = false;
    boolean reportsInThePast = false;
    for (var sentence : claim.sentences()) {
      inRemarks =
          REMARKS.matcher(sentence).matches() || (inRemarks && !sentence.matches("[\\w ]{1,20}"));
      var hypothetical = HYPOTHETICAL.matcher(sentence);
      var factual = sentence;
      if (hypothetical.find()) {
        // What comes before the clause with the "should" in it still stands.
        var start = sentence.substring(0, hypothetical.start());
        int end =
            Stream.of(";", ",", " so ", " which ", " that ", " because ")
                .mapToInt(start::lastIndexOf)
                .max()
                .orElseThrow();
        factual = sentence.endsWith("?") ? "" : start.substring(0, Math.max(0, end));
      }
      var active =
          GONE.matcher(PASSIVE.matcher(factual).replaceFirst("$2 $1$3")).replaceAll("; removed $1");
      var tokens =
          Token.split(
              DESCRIBES
                  .matcher(active)
                  .replaceFirst("updated $1")
                  .replace("got rid of", "removed")
                  .replace("Got rid of", "Removed"));
      if (!inRemarks
          && tokens.size() > 2
          && tokens.getFirst().isFile()
          && LABELLED.matcher(factual).matches()) {
        statements.add(
            new Statement(Act.EDIT, List.of(new Phrase("", tokens.subList(0, 1))), sentence));
      }
      var verb =
          tokens.stream()
              .filter(token -> Act.of(token).isPresent())
              .map(Token::word)
              .findFirst()
              .orElse("");
      // Once a summary says "added", its "add" is an instruction to someone else.
      if (!reportsInThePast || !isImperative(verb, tokens)) {
        boolean first = statements.isEmpty();
        read(tokens, sentence, statements);
        reportsInThePast |= first && !statements.isEmpty() && verb.endsWith("ed");
      }
    }
    return new Statements(statements);
  }

  List<Statement> with(Act... acts) {
    return all.stream().filter(statement -> List.of(acts).contains(statement.act())).toList();
  }

  private static void read(List<Token> tokens, String sentence, List<Statement> statements) {
    var verbs = new ArrayList<Integer>();
    boolean atClauseStart = true;
    boolean inAside = false;
    for (int i = 0; i < tokens.size(); i++) {
      var word = tokens.get(i).word();
      // In "so that it adds a row and updates x.py", the verbs describe the code, not the change.
      boolean describesCode =
          !word.endsWith("ed")
              && (inAside
                  || (!verbs.isEmpty() && tokens.get(verbs.getFirst()).word().endsWith("ed")));
      boolean isLabel = i + 1 < tokens.size() && tokens.get(i + 1).word().equals(":");
      if (atClauseStart && !describesCode && !isLabel && Act.of(tokens.get(i)).isPresent()) {
        verbs.add(i);
      } else if (verbs.isEmpty()
          && (word.equals("not") || word.equals("never") || word.endsWith("n't"))) {
        return;
      }
      inAside =
          !word.equals(";")
              && !word.equals(":")
              && (inAside
                  || ASIDES.contains(word)
                  || word.equals("now")
                  || (verbs.isEmpty() && word.equals("and")));
      atClauseStart = JOINING.contains(word) || (atClauseStart && LEADING.contains(word));
    }
    for (int i = 0; i < verbs.size(); i++) {
      var governed =
          tokens.subList(verbs.get(i) + 1, i + 1 < verbs.size() ? verbs.get(i + 1) : tokens.size());
      statements.add(
          new Statement(
              Act.of(tokens.get(verbs.get(i))).orElseThrow(), phrases(governed), sentence));
    }
  }

  private static List<Phrase> phrases(List<Token> tokens) {
    var phrases = new ArrayList<Phrase>();
    var current = new ArrayList<Token>();
    var preposition = "";
    for (int i = 0; i <= tokens.size(); i++) {
      var word = i < tokens.size() ? tokens.get(i).word() : ".";
      var next = i + 1 < tokens.size() ? tokens.get(i + 1).word() : "";
      boolean ends =
          word.equals(".")
              || word.equals(";")
              || word.equals("but")
              || word.equals("—")
              || ASIDES.contains(word)
              || (word.equals(",") && next.matches("\\w{3,}ing") && !next.equals("including"))
              || digresses(tokens.subList(i, Math.min(tokens.size(), i + 3)))
              || (!current.isEmpty()
                  && word.length() > 5
                  && word.endsWith("ing")
                  && !next.isEmpty()
                  && i + 1 < tokens.size()
                  && isNoun(current.getLast()));
      boolean separates =
          JOINING.contains(word)
              || PREPOSITIONS.contains(word)
              || word.equals("called")
              || word.equals("named")
              || word.equals("along");
      if (!ends && !separates) {
        if (!LEADING.contains(word) || !current.isEmpty()) {
          current.add(tokens.get(i));
        }
        continue;
      }
      // In "and the tests are unchanged", the phrase is the subject of another clause.
      if (!current.isEmpty() && !Set.of("is", "are", "was", "were", "will", "can").contains(word)) {
        phrases.add(new Phrase(preposition, List.copyOf(current)));
      }
      current.clear();
      if (ends) {
        break;
      }
      if (PREPOSITIONS.contains(word)) {
        preposition = word;
      } else if (JOINING.contains(word)
          && (next.equals("a") || next.equals("an"))
          && !preposition.equals("with")
          && !preposition.equals("for")) {
        // "Added x to cart.py and a test": an article starts another object.
        preposition = "";
      }
    }
    return phrases;
  }

  private static boolean isImperative(String verb, List<Token> sentence) {
    return !verb.endsWith("s")
        && sentence.stream()
            .noneMatch(token ->
                Act.of(token).isPresent() && token.word().matches(".*(ed|wrote|written|made)"));
  }

  private static boolean digresses(List<Token> ahead) {
    var words = new StringBuilder();
    for (var token : ahead) {
      words.append(token.word()).append(' ');
    }
    return DIGRESSION.matcher(words).matches();
  }

  private static boolean isNoun(Token token) {
    return token.word().matches("tests?|specs?|cases?");
  }
}
