package dev.surety.rules.tests.model;

import dev.surety.syntax.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// An expression as tokens, without what formatting can change, and with variables replaced by
/// their values. A string's token is `"` and its content; any other literal's starts with `#`.
public record Code(List<String> tokens) {
  static final Code NONE = new Code(List.of());
  static final Code TRUE = new Code(List.of("#true"));
  static final Code FALSE = new Code(List.of("#false"));
  static final Code NULL = new Code(List.of("#null"));

  public static Code of(Node node) {
    return of(List.of(node), Scope.EMPTY);
  }

  static Code of(Node node, Scope scope) {
    return of(List.of(node), scope);
  }

  static Code of(List<Node> nodes, Scope scope) {
    return new Code(Tokens.of(nodes, scope));
  }

  static boolean isLiteral(String token) {
    return token.startsWith("\"") || token.startsWith("#");
  }

  public List<String> literals() {
    return tokens.stream().filter(Code::isLiteral).toList();
  }

  /// What the literals say, whatever their type.
  public Set<String> values() {
    var values = new LinkedHashSet<String>();
    literals().forEach(literal -> values.add(literal.substring(1)));
    return values;
  }

  public Set<String> names() {
    var names = new LinkedHashSet<String>();
    for (var token : tokens) {
      if (Character.isJavaIdentifierStart(token.charAt(0))) {
        names.add(token);
      }
    }
    return names;
  }

  public List<String> calls() {
    return calls(Integer.MAX_VALUE);
  }

  /// The functions called inside at most `deepest` other calls' arguments.
  public List<String> calls(int deepest) {
    var calls = new ArrayList<String>();
    int depth = 0;
    for (int i = 1; i < tokens.size(); i++) {
      if (tokens.get(i).equals("(")) {
        if (depth++ <= deepest && Character.isJavaIdentifierStart(tokens.get(i - 1).charAt(0))) {
          calls.add(tokens.get(i - 1));
        }
      } else if (tokens.get(i).equals(")")) {
        depth--;
      }
    }
    return calls;
  }

  /// The tokens with all literals made alike.
  public List<String> shape() {
    return tokens.stream().map(token -> isLiteral(token) ? "#" : token).toList();
  }

  public boolean contains(Code part) {
    return !part.tokens.isEmpty() && Collections.indexOfSubList(tokens, part.tokens) >= 0;
  }

  /// The one number among the literals; NaN if there is not exactly one.
  double number() {
    var values = values();
    try {
      return values.size() == 1 ? Double.parseDouble(values.iterator().next()) : Double.NaN;
    } catch (NumberFormatException _) {
      return Double.NaN;
    }
  }

  public Code followedBy(Code more) {
    var all = new ArrayList<>(tokens);
    all.addAll(more.tokens);
    return new Code(all);
  }

  /// Written out, since linking a record's generated methods slows every start.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Code that && tokens.equals(that.tokens);
  }

  @Override
  public int hashCode() {
    return tokens.hashCode();
  }
}
