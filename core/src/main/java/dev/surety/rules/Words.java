package dev.surety.rules;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/// Reduces prose and code to comparable words, so that "retries" in a claim meets `maxRetry`.
public final class Words {
  /// Words that say nothing of what a change is about: English glue, keywords, verbs of change.
  private static final Set<String> EMPTY =
      stems(
          """
          the and for not with from that this these those its are was were been being has have had
          into onto over when then than also now only all any some more less can could should would
          will may must does did but which while where what who how why out off our your their via
          one two each other same such just still again back about after before because instead
          def class return import public private protected static final void var let const func
          function else elif end self true false null none nil new int str string bool boolean pub
          mut impl use using try catch except raise throw throws async await export default err
          add fix update change remove make set get support improve refactor clean cleanup tidy
          goes went small minor code file line test merge pull request branch commit main master src lib com org
          """,
          Set.of());

  private Words() {}

  /// The stems of the telling words, with identifiers split at case changes and underscores.
  public static Set<String> of(String text) {
    return stems(text, EMPTY);
  }

  public static Set<String> of(Collection<String> lines) {
    return of(String.join("\n", lines));
  }

  /// Identifiers and numbers whole, and every other visible character alone.
  public static List<String> tokens(String text) {
    var tokens = new ArrayList<String>();
    for (int start = 0, end; start < text.length(); start = end) {
      end = start + 1;
      while (isWordPart(text.charAt(start))
          && end < text.length()
          && isWordPart(text.charAt(end))) {
        end++;
      }
      if (!Character.isWhitespace(text.charAt(start))) {
        tokens.add(text.substring(start, end));
      }
    }
    return tokens;
  }

  /// Identifiers and numbers only.
  public static List<String> names(String text) {
    var names = tokens(text);
    names.removeIf(token -> !isWordPart(token.charAt(0)));
    return names;
  }

  public static Set<String> common(Set<String> some, Set<String> others) {
    var common = new HashSet<>(some);
    common.retainAll(others);
    return common;
  }

  public static boolean isWordPart(char c) {
    return c == '_' || Character.isLetterOrDigit(c);
  }

  private static Set<String> stems(String text, Set<String> ignored) {
    var stems = new HashSet<String>();
    for (int start = 0, end; start < text.length(); start = end) {
      end = start + 1;
      while (Character.isLetter(text.charAt(start))
          && end < text.length()
          && continuesWord(text, end)) {
        end++;
      }
      if (end - start > 2) {
        var stem = stem(text.substring(start, end).toLowerCase(Locale.ROOT));
        if (!ignored.contains(stem)) {
          stems.add(stem);
        }
      }
    }
    return stems;
  }

  private static boolean continuesWord(String text, int index) {
    char c = text.charAt(index);
    if (!Character.isUpperCase(c)) {
      return Character.isLetter(c);
    }
    boolean startsWord = index + 1 < text.length() && Character.isLowerCase(text.charAt(index + 1));
    return Character.isUpperCase(text.charAt(index - 1)) && !startsWord;
  }

  private static String stem(String word) {
    var stem = word;
    for (var ending :
        new String[] {
          "ations", "ation", "ings", "ing", "ies", "ied", "ed", "es", "ly", "s", "y", "e"
        }) {
      if (word.endsWith(ending) && word.length() - ending.length() >= 3 && !word.endsWith("ss")) {
        stem = word.substring(0, word.length() - ending.length());
        break;
      }
    }
    int last = stem.length() - 1;
    stem = last > 2 && stem.charAt(last) == stem.charAt(last - 1) ? stem.substring(0, last) : stem;
    return stem.length() > 6 ? stem.substring(0, 6) : stem;
  }
}
