package dev.surety.rules.claim;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/// A noun phrase of a statement.
///
/// @param preposition the word that introduced it; empty for the verb's own object
record Phrase(String preposition, List<Token> tokens) {
  /// Nouns that only say what kind of thing a name is: "the `total` method".
  private static final Set<String> KINDS =
      Set.of(
          "function",
          "functions",
          "method",
          "methods",
          "helper",
          "helpers",
          "class",
          "interface",
          "type",
          "struct",
          "enum",
          "trait",
          "constant",
          "field",
          "property",
          "attribute",
          "accessor",
          "getter",
          "parameter",
          "argument",
          "option",
          "flag",
          "variable",
          "test",
          "tests",
          "fixture",
          "module",
          "file",
          "files",
          "script",
          "component",
          "hook",
          "decorator",
          "exception",
          "utility",
          "wrapper",
          "api",
          "dependency",
          "package",
          "library",
          "crate",
          "gem",
          "too",
          "also",
          "accordingly",
          "entirely",
          "completely");

  private static final Set<String> TYPE_KINDS =
      Set.of("class", "interface", "struct", "enum", "trait");

  boolean isObject() {
    return preposition.isEmpty();
  }

  /// The token that the phrase is about: `Cart` of "a new Cart class", but "handling" of "`Cart`
  /// handling".
  Token head() {
    int index = tokens.size() - 1;
    while (index > 0 && KINDS.contains(tokens.get(index).word())) {
      index--;
    }
    return tokens.get(index);
  }

  Optional<Token> file() {
    return Optional.of(head()).filter(Token::isFile);
  }

  Optional<Token> symbol() {
    var head = head();
    boolean isType =
        TYPE_KINDS.contains(last())
            && head.isName()
            && head.text().matches("[A-Z][a-z0-9]+[A-Z]\\w*");
    boolean isOnTheForge =
        tokens.stream()
            .anyMatch(
                token -> token.word().matches("branch|label|tag|issue|ticket|milestone|secret"));
    return Optional.of(head).filter(_ -> (head.isSymbol() || isType) && !isOnTheForge);
  }

  /// The last word, which in English is the noun.
  String last() {
    return tokens.getLast().word();
  }

  String text() {
    return tokens.stream().map(Token::text).collect(Collectors.joining(" "));
  }
}
