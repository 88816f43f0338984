package dev.surety.rules.tests.model;

import dev.surety.syntax.Node;
import java.util.List;

/// An assertion at its place in a test.
///
/// @param node where it is written, which may be in a helper
/// @param wording the assertion as written, with variables left as names
public record Check(Node node, Assertion assertion, Code wording, List<Mark> marks) {
  public Relation relation() {
    return assertion.relation();
  }

  public boolean has(Mark.Effect effect) {
    return marks.stream().anyMatch(mark -> mark.effect() == effect);
  }

  /// Equal for checks that demand the same of the same computation.
  public List<?> meaning() {
    var relation = relation() == Relation.TRUTH ? Relation.EQUAL : relation();
    return List.of(relation, assertion.subject(), assertion.expected(), assertion.slack());
  }
}
