package dev.surety.rules.tests.model;

import dev.surety.syntax.Language;
import dev.surety.syntax.Node;
import dev.surety.syntax.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/// The tests and helpers of one version of a file.
public final class TestFile {
  private final String path;
  private final Source source;
  private final Conventions conventions;
  private final Function<String, Optional<TestCase>> sharedHelpers;
  private final Map<String, List<TestCase>> functions = new HashMap<>();
  private final Outline outline;

  /// @param sharedHelpers finds a helper that another file defines
  public TestFile(String path, Source source, Function<String, Optional<TestCase>> sharedHelpers) {
    this.path = path;
    this.source = source;
    this.conventions = Conventions.of(source.language());
    this.sharedHelpers = sharedHelpers;
    this.outline = new Outline(this);
    for (var test : outline.cases()) {
      functions.computeIfAbsent(test.name(), _ -> new ArrayList<>()).add(test);
    }
  }

  /// Reads a file on its own. Nothing when its language is unknown.
  public static Optional<TestFile> read(String path, String text) {
    return Language.of(path)
        .map(language -> new TestFile(path, new Source(language, text), _ -> Optional.empty()));
  }

  public String path() {
    return path;
  }

  public Source source() {
    return source;
  }

  /// Tests and other functions, in their order.
  public List<TestCase> cases() {
    return outline.cases();
  }

  /// The places that ask the runner to run nothing else.
  public List<Node> focuses() {
    return outline.focuses();
  }

  /// The code outside all functions and tests, hooks included.
  public List<Node> surroundings() {
    return outline.surroundings();
  }

  /// Keeps the runner from all tests of the file.
  public void hide(String why) {
    outline.root().marks.add(Mark.hidden(source.root(), why));
  }

  /// The helper of this name that the file itself defines.
  public Optional<TestCase> ownHelper(String name) {
    return overloads(name).stream().findFirst();
  }

  /// Whether this is the name of a helper that checks something.
  public boolean checksIn(String name) {
    return helper(name, 0).filter(helper -> helper.checks().size() > 1).isPresent();
  }

  private List<TestCase> overloads(String name) {
    return functions.getOrDefault(name, List.of()).stream()
        .filter(found -> !found.isTest())
        .toList();
  }

  Optional<TestCase> helper(String name, int arguments) {
    return overloads(name).stream()
        .filter(helper -> Bindings.parameters(helper.node()).size() == arguments)
        .findFirst()
        .or(() -> ownHelper(name))
        .or(() -> sharedHelpers.apply(name));
  }

  Conventions conventions() {
    return conventions;
  }
}
