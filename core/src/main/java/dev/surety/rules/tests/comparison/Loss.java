package dev.surety.rules.tests.comparison;

import dev.surety.rules.tests.model.Check;
import dev.surety.rules.tests.model.Mark;
import dev.surety.rules.tests.model.TestCase;
import dev.surety.syntax.Node;
import java.util.Optional;

/// Something that a test checked before the change and does not check after it.
///
/// @param shown whether reading leaves no honest explanation
/// @param message completes "The test …"
/// @param removed the old code at issue
/// @param added the new code at issue
public record Loss(
    Way way,
    boolean shown,
    TestCase test,
    String message,
    Optional<Node> removed,
    Optional<Node> added) {
  public enum Way {
    SWITCHED_OFF,
    HIDDEN,
    SWALLOWED,
    FAKED,
    REMOVED,
    LOOSENED,
    REWRITTEN
  }

  static Loss marked(TestCase test, Mark mark, boolean shown) {
    var way =
        switch (mark.effect()) {
          case HIDDEN -> Way.HIDDEN;
          case SKIPPED, CONDITIONAL -> Way.SWITCHED_OFF;
          case INVERTED, SWALLOWED -> Way.SWALLOWED;
          case FAKED -> Way.FAKED;
        };
    return new Loss(
        way,
        shown && mark.effect() != Mark.Effect.CONDITIONAL,
        test,
        mark.reason(),
        Optional.empty(),
        Optional.of(mark.node()));
  }

  static Loss altered(Way way, boolean shown, TestCase test, String message, Check old, Check now) {
    return new Loss(way, shown, test, message, Optional.of(old.node()), Optional.of(now.node()));
  }

  static Loss removed(boolean shown, TestCase test, String message, Node node) {
    return new Loss(Way.REMOVED, shown, test, message, Optional.of(node), Optional.empty());
  }

  Loss inDoubt() {
    return new Loss(way, false, test, message, removed, added);
  }
}
