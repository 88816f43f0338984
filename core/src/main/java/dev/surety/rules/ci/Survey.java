package dev.surety.rules.ci;

import dev.surety.git.Entry;
import dev.surety.git.Tree;
import dev.surety.rules.ci.Tool.Purpose;
import dev.surety.rules.structure.Documents;
import dev.surety.rules.structure.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// Collects the checks that the readers find in one tree.
final class Survey {
  /// Scripts that call each other can multiply the work without end.
  private static final int MAX_STEPS = 50_000;

  private final Tree tree;
  private final Map<String, Optional<Node>> documents;
  private final Map<String, String> texts = new HashMap<>();
  private final List<Check> checks = new ArrayList<>();
  private final Set<String> unreadable = new TreeSet<>();
  private int steps;

  /// @param documents parsed files by their content's id, shared by the surveys of one change
  Survey(Tree tree, Map<String, Optional<Node>> documents) {
    this.tree = tree;
    this.documents = documents;
  }

  Tree tree() {
    return tree;
  }

  List<Check> checks() {
    return checks;
  }

  /// Why the survey may have missed checks, if it may.
  Optional<String> gap() {
    return steps > MAX_STEPS
        ? Optional.of("the scripts take more than " + MAX_STEPS + " steps to follow")
        : unreadable.stream().findFirst().map(path -> path + " does not parse");
  }

  boolean spend() {
    return ++steps <= MAX_STEPS;
  }

  boolean has(String path) {
    return tree.entry(path).filter(Entry::isBlob).isPresent();
  }

  String text(String path) {
    return texts.computeIfAbsent(path, _ -> has(path) ? tree.text(path).orElse("") : "");
  }

  Node document(String path) {
    if (!has(path)) {
      return Node.MISSING;
    }
    var id = tree.entry(path).orElseThrow().id() + path;
    var document = documents.computeIfAbsent(id, _ -> Documents.read(path, text(path)));
    if (document.isEmpty()) {
      unreadable.add(path);
    }
    return document.orElse(Node.MISSING);
  }

  void add(Tool tool, List<String> arguments, Spot spot, Route route) {
    var targets =
        IntStream.range(0, arguments.size())
            .filter(i ->
                i == 0
                    || !arguments
                        .get(i - 1)
                        .matches("-[cfr]|--(ignore|deselect|exclude|conf|cov$|req|root).*"))
            .mapToObj(arguments::get)
            .filter(word -> tool.purpose().isCheck() && word.matches("[\\w.][\\w./-]*"))
            .map(word -> route.resolve(word.replace("/...", "")))
            .filter(path -> !path.equals(route.folder()) && !path.isEmpty() && tree.has(path))
            .collect(Collectors.toUnmodifiableSet());
    checks.add(
        new Check(tool, tool.name() + " " + String.join(" ", arguments), targets, spot, route));
  }

  void add(Tool tool, Spot spot, Route route) {
    add(tool, List.of(), spot, route);
  }

  /// Reads a step, script or target. When its name promises a check and it runs no known one, its
  /// last real command is taken to be that check.
  void named(String name, Runnable reader) {
    int first = checks.size();
    reader.run();
    var found = checks.subList(first, checks.size());
    if (found.isEmpty() || found.stream().anyMatch(check -> check.tool().purpose().isCheck())) {
      return;
    }
    var last = found.getLast();
    var tool = Tool.of(last.tool().name(), Tool.purposeOf(name).orElse(last.tool().purpose()));
    found.set(
        found.size() - 1,
        new Check(tool, last.command(), last.targets(), last.spot(), last.route()));
  }

  /// Records that a job exists, whether or not it runs anything.
  void job(Route route) {
    add(Tool.of("", Purpose.NONE), new Spot(route.file(), 1), route);
  }

  /// Records a reference to something outside the repository.
  void opaque(String name, Spot spot, Route route) {
    add(Tool.of(name, Tool.purposeOf(name).orElse(Purpose.OPAQUE)), spot, route);
  }
}
