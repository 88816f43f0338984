package dev.surety.rules.tests;

import dev.surety.base.FileRole;
import dev.surety.git.FileChange;
import dev.surety.rules.tests.comparison.SourceEdits;
import dev.surety.rules.tests.model.Assertion;
import dev.surety.rules.tests.model.Code;
import dev.surety.rules.tests.model.Relation;
import dev.surety.syntax.Kind;
import dev.surety.syntax.Language;
import dev.surety.syntax.Node;
import dev.surety.syntax.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/// A new branch of the source that is taken for exact values only.
///
/// @param inputs the values that its condition asks for
/// @param outputs the literals of what it then does
record SpecialCase(Node node, String function, Set<String> inputs, Set<String> outputs) {
  private static final Pattern SUSPECT =
      Pattern.compile(
          "(==|\\b(?:[eE]quals?|eql\\?|case|when|in))\\s*[(\\[&]*(-?\\d|[\"'])|[\\d\"')\\]]\\s*(==|=>|\\.equals)|[\\d\"']\\)\\s*:|^\\s*[\"'][^\"']* [^\"']*[\"']:");
  private static final Set<String> EDGES =
      Set.of("", " ", "0", "1", "-1", "2", "true", "false", "null");
  private static final int LONGEST_OUTCOME = 40;

  static List<SpecialCase> addedTo(FileChange file) {
    var language = Language.of(file.path()).orElse(null);
    if (language == null || file.role() != FileRole.SOURCE || file.isAdded()) {
      return List.of();
    }
    var lines = new TreeSet<Integer>();
    for (var hunk : file.hunks()) {
      for (int i = 0; i < hunk.added().size(); i++) {
        if (hasNewValue(hunk.added().get(i), file.before())) {
          lines.add(hunk.line() + i);
        }
      }
    }
    var found = new ArrayList<SpecialCase>();
    if (!lines.isEmpty()) {
      var product = file.after().substring(0, SourceEdits.endOfProduct(file.path(), file.after()));
      collect(new Source(language, product).root(), "", lines, found);
    }
    return List.copyOf(found);
  }

  /// Whether a test gives exactly these inputs, and the branch hands back what it expects.
  boolean serves(Assertion assertion) {
    var given = assertion.subject().values();
    var expected = assertion.relation() == Relation.ROW ? given : assertion.expected().values();
    long telling = inputs.stream().filter(value -> !EDGES.contains(value)).count();
    boolean answers =
        !expected.isEmpty()
            && (outputs.containsAll(expected)
                || (!outputs.isEmpty() && expected.containsAll(outputs)));
    return given.containsAll(inputs) && (answers ? telling > 0 : telling > 1);
  }

  /// Parsing is kept for lines that compare with a value which the file did not know as such.
  private static boolean hasNewValue(String line, String before) {
    var suspect = SUSPECT.matcher(line);
    return line.length() < 400
        && suspect.find()
        && !before.contains(line.strip())
        && Pattern.compile("\\b([3-9]|\\d[\\d_.]+)|([\"'])[^\"']+\\2").matcher(line).find();
  }

  private static void collect(
      Node node, String function, NavigableSet<Integer> lines, List<SpecialCase> found) {
    var next = lines.ceiling(node.line());
    if (next == null || next > node.lastLine()) {
      return;
    }
    if (EnumSet.of(Kind.BRANCH, Kind.CASE, Kind.PAIR).contains(node.kind())
        && node.parts().size() > 1) {
      read(node, function).filter(_ -> lines.contains(node.line())).ifPresent(found::add);
    }
    boolean named =
        node.kind() == Kind.FUNCTION
            || (node.kind() == Kind.BINDING
                && function.isEmpty()
                && node.field("value").filter(value -> value.kind() == Kind.LAMBDA).isPresent());
    var inner = named ? node.field("name").map(Node::text).orElse(function) : function;
    node.parts().forEach(part -> collect(part, inner, lines, found));
  }

  private static Optional<SpecialCase> read(Node branch, String function) {
    var parts = branch.parts();
    boolean outcomeFirst = branch.type().equals("conditional_expression");
    var question = branch.field("condition").orElse(parts.get(outcomeFirst ? 1 : 0));
    var outcome =
        Code.of(
            branch
                .field("consequence", "body")
                .orElse(outcomeFirst ? parts.getFirst() : parts.get(1)));
    var condition = Code.of(question);
    boolean exact =
        Collections.disjoint(
            condition.tokens(),
            Set.of("<", ">", "<=", ">=", "!=", "!==", "%", "!", "not", "..", "..="));
    boolean refuses =
        !Collections.disjoint(
            outcome.names(), Set.of("raise", "throw", "panic", "Err", "errors", "Errorf"));
    boolean plainKey =
        branch.kind() == Kind.PAIR
            && condition.values().size() < 2
            && !question.text().contains(" ");
    return exact
            && !refuses
            && !plainKey
            && outcome.tokens().size() <= LONGEST_OUTCOME
            && !EDGES.containsAll(condition.values())
        ? Optional.of(new SpecialCase(branch, function, condition.values(), outcome.values()))
        : Optional.empty();
  }
}
