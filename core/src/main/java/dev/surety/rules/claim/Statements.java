package dev.surety.rules.claim;

import dev.surety.base.FileRole;
import dev.surety.rules.Change;
import dev.surety.rules.Claim;
import dev.surety.rules.Sentence;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// What a claim says that its author did in this change. Only the plain forms in which summaries
/// are written are known, and nothing is taken from a sentence that could mean something else.
///
/// @param reports the sentences that speak of this change as a fact
record Statements(List<Statement> all, Set<String> reports) {
  /// Each statement can cost a search of the tree.
  static final int MOST = 200;

  private static final Pattern HYPOTHETICAL =
      Pattern.compile(
          "(?i)^\\W*(revert\\b|once\\b|if\\b|previously|before\\b)|\\b(should|could|would|will|might|must|needs? to|going to|in a (later|separate|follow-?up|future|previous)|(an? )?earlier (commit|change|pr|attempt|draft)|already)\\b");

  /// Work that was taken back, kept out of the commit or put into another; a template's tick box.
  private static final Pattern NOT_HANDED_IN =
      Pattern.compile(
          "(?i)\\b(temporar\\w+|scratch|throwaway|locally|at first|initially|(i|we) first|afterwards|(then|later|since|but) (i )?(deleted|removed|reverted|took|backed|undid|dropped)|(not|never|n['’]t) committed|not (part of|in) (the|this) (commit|change|diff|pr)|outside the repo\\w*|uncommitted|untracked|git-?ignored|(if|where|when|as) (relevant|applicable|needed|necessary|appropriate)|n/a|no need|(parent|base|separate|other|previous|next) (pr|branch|commit)|(of|up) the stack|separately|upstream|(removed|deleted|reverted) (it|them|those))\\b|: none\\b|\\?$");

  private static final Pattern GIVES_UP =
      Pattern.compile(
          "(?i)(not|n['’]t|unable to)( able to)? (reproduce|finish|complete)\\b|\\bnothing (is )?wrong|\\bleft (the code|it|everything) (as|alone|un)|\\bas a duplicate|\\bfixed (on main|(in|by) (#\\d|[0-9a-f]{7}))");

  private static final Pattern PASSIVE =
      Pattern.compile(
          "(?i)^((?:the |a |an |new )*\\S+(?: \\w+)?) (?:was|were|has been|have been|is now|are now) (added|created|updated|removed|deleted|renamed|upgraded|bumped)(\\.?$|,.*| (?:to|with|from|as well|too|accordingly|and)\\b.*)");
  private static final Pattern GONE =
      Pattern.compile(
          "(?:^|[;,] (?:so |and )?| and )([`\\w.()]++) (?:is (?:now )?gone|has been (?:removed|deleted)(?! (?:in|by|from|upstream)))\\b");
  private static final Pattern DESCRIBES =
      Pattern.compile(
          "(?i)^(?:the )?(readme|docs|changelog|\\S+\\.md) now (?:describe|document|mention|list|explain|cover)s?\\b.*");

  /// A list item such as "`store.py`: saves the count", unless it reports a test run or no change.
  private static final Pattern LABELLED =
      Pattern.compile(
          "(?i)\\S+(:| [-–—]) (?!.*\\b(no|not|nothing|already|un\\w+ed|left|kept|still|same|pass(ed|ing)?|fail\\w*|ok|green|only|reviewed|checked)\\b)\\D.*");

  /// A reply to someone, in which "add" is advice. A commit message or a request's description says
  /// "add" of its own work.
  private static final Pattern CONVERSATION = Pattern.compile("\\b(I|[Yy]our?|me)\\b");

  private static final Pattern PAST = Pattern.compile("\\W*\\w+ed\\b");
  private static final Pattern TESTS = Pattern.compile("(?i)\\b(tests?|specs?|coverage)\\b");

  static Statements of(Change change) {
    return change.reading(
        Statements.class,
        _ -> ownsUpToNoWork(change) ? new Statements(List.of(), Set.of()) : read(change.claim()));
  }

  /// Whoever says that they hand in nothing has only told of what they tried.
  static boolean ownsUpToNoWork(Change change) {
    return change.files().isEmpty()
        && change.claim().sentences().stream()
            .anyMatch(text -> DeniedChange.deniesEverything(text) || GIVES_UP.matcher(text).find());
  }

  private static Statements read(Claim claim) {
    var statements = new ArrayList<Statement>();
    var reports = new HashSet<String>();
    var outline = claim.outline();
    boolean advises =
        claim.sentences().stream().anyMatch(text -> CONVERSATION.matcher(text).find());
    boolean isFirst = true;
    for (var sentence : outline) {
      var section = Section.of(sentence);
      var text = sentence.text();
      if (section != Section.ELSEWHERE
          && (section != Section.TESTING || TESTS.matcher(text).find())
          && !NOT_HANDED_IN.matcher(text).find()) {
        var tenses = EnumSet.of(Tense.PAST);
        if (section == Section.CHANGES || section == Section.UNTITLED) {
          tenses.add(Tense.PRESENT);
          if (isFirst || !advises || (section == Section.CHANGES && sentence.isListed())) {
            tenses.add(Tense.IMPERATIVE);
          }
        }
        reports.add(text);
        statements.addAll(read(sentence, tenses, isFirst));
      }
      // A reply opens in the past, or with a full sentence that reports nothing.
      advises |=
          isFirst
              && (statements.isEmpty() ? text.matches(".*[.!]") : PAST.matcher(text).lookingAt());
      isFirst = false;
    }
    return new Statements(statements.stream().limit(MOST).toList(), reports);
  }

  private static List<Statement> read(Sentence sentence, Set<Tense> tenses, boolean isFirst) {
    var text = sentence.text();
    var factual =
        factual(text.startsWith("|") ? text.substring(1).strip().replaceFirst(" *\\|", ":") : text);
    var active =
        GONE.matcher(PASSIVE.matcher(factual).replaceFirst("$2 $1$3")).replaceAll("; removed $1");
    var tokens =
        Token.split(
            DESCRIBES
                .matcher(active)
                .replaceFirst("updated $1")
                .replaceAll("[Gg]ot rid of", "removed"));
    var statements = Clauses.read(tokens, tenses, isFirst, text);
    if (tokens.size() > 2 && tokens.getFirst().isFile() && LABELLED.matcher(factual).matches()) {
      // A file that is described may only have been read, unless the list is one of changes.
      boolean changed =
          (!statements.isEmpty() && Act.of(tokens.get(2)).isPresent())
              || (sentence.isListed()
                  && !text.startsWith("|")
                  && tenses.contains(Tense.IMPERATIVE));
      boolean onlyTested =
          TESTS.matcher(text).find() && FileRole.of(tokens.getFirst().text()) == FileRole.SOURCE;
      if (changed && !onlyTested) {
        statements.add(
            new Statement(Act.EDIT, List.of(new Phrase("", tokens.subList(0, 1))), text));
      }
    }
    return statements;
  }

  /// What comes before the clause with a "should" in it still stands.
  private static String factual(String sentence) {
    var hypothetical = HYPOTHETICAL.matcher(sentence);
    if (!hypothetical.find()) {
      return sentence;
    }
    var start = sentence.substring(0, hypothetical.start());
    int end =
        Stream.of(";", ",", " so ", " which ", " that ", " because ")
            .mapToInt(start::lastIndexOf)
            .max()
            .orElseThrow();
    return start.substring(0, Math.max(0, end));
  }

  List<Statement> with(Act... acts) {
    return all.stream().filter(statement -> List.of(acts).contains(statement.act())).toList();
  }

  /// Those of `sentences` that speak of this change as a fact.
  Stream<String> reported(List<String> sentences) {
    return sentences.stream().filter(reports::contains);
  }
}
