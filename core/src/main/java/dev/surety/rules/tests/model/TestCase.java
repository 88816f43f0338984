package dev.surety.rules.tests.model;

import dev.surety.syntax.Node;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A test, or a function among tests that no runner calls.
public final class TestCase {
  private final TestFile file;
  private final Group group;
  private final String name;
  private final Node node;
  private final List<Node> annotations;
  private final boolean isTest;
  private @Nullable List<Check> checks;

  /// @param group holds only this test, and carries its own marks and tables
  TestCase(TestFile file, Group group, Node node, List<Node> annotations, boolean isTest) {
    this.file = file;
    this.group = group;
    this.name = group.names.getLast();
    this.node = node;
    this.annotations = annotations;
    this.isTest = isTest;
  }

  public TestFile file() {
    return file;
  }

  public String name() {
    return name;
  }

  /// The names of the enclosing groups, then its own.
  public List<String> fullName() {
    return group.names;
  }

  public Node node() {
    return node;
  }

  public boolean isTest() {
    return isTest;
  }

  /// The test as written, with its annotations.
  public String text() {
    int start = annotations.isEmpty() ? node.start() : annotations.getFirst().start();
    return node.source().text().substring(Math.min(start, node.start()), node.end());
  }

  /// The checks made here and in the helpers it calls. The first is always [Relation#RUNS].
  public synchronized List<Check> checks() {
    if (checks == null) {
      checks = CheckReader.read(this);
    }
    return checks;
  }

  /// Makes [#checks] read again, once more helpers are known.
  public synchronized void forgetChecks() {
    checks = null;
  }

  /// Equal for two versions of a test that is written and run the same way.
  public String fingerprint() {
    var fingerprint = new StringBuilder(text()).append(fullName());
    for (var enclosing : group.lineage()) {
      enclosing.marks.forEach(mark -> fingerprint.append(mark.effect()));
      enclosing.tables.forEach(table -> fingerprint.append(table.text()));
    }
    return fingerprint.toString();
  }

  /// The first line, that of its first annotation.
  public int firstLine() {
    return annotations.isEmpty() ? node.line() : annotations.getFirst().line();
  }

  Group group() {
    return group;
  }
}
