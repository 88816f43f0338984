package dev.surety.rules.claim;

import dev.surety.rules.Words;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/// A word, a punctuation mark or a code span of a claim.
record Token(String text, boolean quoted) {
  private static final Pattern NEXT =
      Pattern.compile(
          "(?:`+|(?<!\\w)'(?=[^ ']+'))((?<=`)[^`]+|[^ ']+)[`']+|(\"[^\"]*\")|((?:[\\p{L}\\p{N}_@$~^/]|\\.(?=[\\w/])|--?(?=\\w))(?:[\\p{L}\\p{N}_@$/+*-]|[.#'’](?=\\w)|::(?=\\w))*+(?:[?!](?=\\())?(?:\\([^()]*\\))?)|\\S");
  private static final Pattern DECORATION =
      Pattern.compile("[\\p{So}\\x{FE0F}]|(?<=\\.[a-z]{1,4})(:|#L)\\d+([-:]L?\\d+)?\\b");
  private static final Pattern FILE =
      Pattern.compile(
          "(?i)[\\w./@+-]*(\\w\\.(py|pyi|java|kt|kts|[cm]?[jt]sx?|go|rs|rb|c|h|cc|cpp|cs|php|swift|scala|sh|sql|md|rst|adoc|txt|json|ya?ml|toml|xml|cfg|ini|gradle|properties|html|css|scss|vue|proto|tf|lock|mod|gemspec|env)|Makefile|Dockerfile|Gemfile|Rakefile|\\.(gitignore|env\\.example|editorconfig))");
  private static final Pattern NAME =
      Pattern.compile("[A-Za-z_$][\\w$]*+(?:(?:\\.|#|::)[A-Za-z_$][\\w$]*+)*+[?!]?(?:\\(.*\\))?");
  private static final Pattern SPELT_LIKE_CODE =
      Pattern.compile(
          "\\w\\(|[A-Za-z0-9]_[A-Za-z0-9]|(^|\\.)[a-z]{2,}[A-Z][a-z]|\\w(#|::)[A-Za-z]|^[A-Z][a-z]\\w+\\.[a-z]\\w{3,}$|^Test[A-Z]");
  private static final Pattern VERSION =
      Pattern.compile("[v^~]?\\d+(\\.\\d+)*(\\.x|[-.]?[A-Za-z]+\\d*)?");

  /// Marks that only decorate a sentence are left out, and so is the line in `cart.py:12`.
  static List<Token> split(String sentence) {
    return NEXT.matcher(DECORATION.matcher(sentence).replaceAll(""))
        .results()
        .map(found ->
            found.group(1) == null
                ? new Token(found.group(), false)
                : new Token(found.group(1).strip(), true))
        .toList();
  }

  /// The token as an English word, in lower case. Code spans are never words.
  String word() {
    return quoted ? "" : text.toLowerCase(Locale.ROOT).replace('’', '\'');
  }

  boolean isFile() {
    return FILE.matcher(text).matches();
  }

  /// Whether this can only be a name from the code.
  boolean isSymbol() {
    return !isFile() && isName() && (quoted || SPELT_LIKE_CODE.matcher(text).find());
  }

  boolean isName() {
    return NAME.matcher(text).matches();
  }

  boolean isVersion() {
    return VERSION.matcher(text).matches();
  }

  /// A symbol's last part: `total` of `Cart.total(items)`.
  String name() {
    var names = Words.names(text.replaceFirst("\\(.*", ""));
    return names.isEmpty() ? text : names.getLast();
  }
}
