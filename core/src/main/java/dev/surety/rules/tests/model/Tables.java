package dev.surety.rules.tests.model;

import dev.surety.syntax.Chain;
import dev.surety.syntax.Kind;
import dev.surety.syntax.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/// Finds the rows of cases that a test is run for.
final class Tables {
  private static final Set<String> ITERATORS =
      Set.of("forEach", "each", "each_pair", "each_with_index", "for_each");
  private static final Set<String> LIST_BUILDERS = Set.of("of", "asList");

  private Tables() {}

  /// What a loop, or a call such as `forEach`, goes through.
  static Optional<Node> iteratedBy(Node node) {
    if (node.kind() == Kind.LOOP) {
      return node.field("right", "value")
          .or(() ->
              node.parts().stream()
                  .filter(part -> part.type().equals("range_clause"))
                  .flatMap(range -> range.field("right").stream())
                  .findFirst());
    }
    var links = Chain.of(node).links();
    return links.size() > 1 && ITERATORS.contains(links.getLast().name())
        ? Optional.of(links.get(links.size() - 2).node())
        : Optional.empty();
  }

  /// One check for each row of the table that `source` holds or names.
  static List<Check> rows(Node source, TestCase test, Scope scope, List<Mark> marks) {
    var conventions = test.file().conventions();
    if (source.kind() == Kind.ANNOTATION
        && conventions.is(Conventions.Term.ROW, Conventions.spelling(source))) {
      var arguments = source.find(node -> node.type().equals("token_tree")).orElse(source);
      return List.of(row(source, Code.of(arguments), marks));
    }
    var table = locate(source, test, scope);
    var rows = new ArrayList<Check>();
    boolean csv = source.text().startsWith("@Csv");
    for (var row : elements(table)) {
      if (row.kind() == Kind.TEXT && (csv || table.kind() == Kind.TEXT)) {
        Tokens.content(row)
            .lines()
            .filter(line -> !line.isBlank())
            .forEach(line -> rows.add(row(row, cells(line), marks)));
      } else {
        var own = new ArrayList<>(marks);
        if (row.text().contains("marks")) {
          row.find(node ->
                  node.kind() == Kind.MEMBER
                      && node.text().matches("pytest\\.mark\\.(skip|skipif|xfail)"))
              .map(node -> node.parent().filter(parent -> parent.kind() == Kind.CALL).orElse(node))
              .flatMap(node -> Mark.declaredBy(node, node.text().replace(" ", ""), conventions))
              .ifPresent(own::add);
        }
        rows.add(row(row, Code.of(data(row), scope), own));
      }
    }
    return List.copyOf(rows);
  }

  private static Node locate(Node source, TestCase test, Scope scope) {
    if (source.text().startsWith("@MethodSource")) {
      var name =
          source.find(node -> node.kind() == Kind.TEXT).map(Tokens::content).orElse(test.name());
      return test.file()
          .ownHelper(name)
          .flatMap(helper -> helper.node().field("body"))
          .orElse(source);
    }
    if (source.type().equals("decorator")) {
      var arguments = Chain.of(source.parts().getFirst()).arguments();
      return arguments.stream()
          .filter(argument -> argument.kind() != Kind.TEXT && !argument.text().startsWith("ids"))
          .skip(arguments.size() > 1 && arguments.getFirst().kind() == Kind.LIST ? 1 : 0)
          .findFirst()
          .map(scope::resolve)
          .orElse(source);
    }
    var chain = Chain.of(source);
    return scope.resolve(
        chain.first().name().isEmpty() || scope.find(chain.first().name()).isPresent()
            ? chain.first().node()
            : source);
  }

  private static List<Node> elements(Node table) {
    if (table.kind() == Kind.TEXT) {
      return table.type().equals("template_string") ? List.of(table) : List.of();
    }
    if (table.text().startsWith("@CsvSource") && table.text().contains("textBlock")) {
      return table.find(node -> node.kind() == Kind.TEXT && node.text().contains("\n")).stream()
          .toList();
    }
    if (table.kind() == Kind.CALL && !isList(table)) {
      return List.of();
    }
    return table
        .find(Tables::isList)
        .map(list -> list.kind() == Kind.CALL ? Chain.of(list).last().arguments() : list.parts())
        .orElse(List.of());
  }

  private static boolean isList(Node node) {
    return node.kind() == Kind.LIST
        || (node.kind() == Kind.CALL && LIST_BUILDERS.contains(Chain.of(node).last().name()));
  }

  /// A row without the wrapper that labels or marks it.
  private static List<Node> data(Node row) {
    if (row.kind() == Kind.CALL && Chain.of(row).last().name().matches("param|arguments|of")) {
      return Chain.of(row).last().arguments().stream()
          .filter(argument -> argument.kind() != Kind.PAIR)
          .toList();
    }
    var inner = row.unwrapped();
    return inner.kind() == Kind.LIST || inner.type().equals("object")
        ? inner.parts().stream()
            .filter(cell ->
                cell.kind() != Kind.PAIR
                    || !cell.text().matches("(?is)(name|desc\\w*|title|label)\\s*:.*"))
            .toList()
        : List.of(row);
  }

  private static Code cells(String line) {
    return new Code(
        Arrays.stream(line.split("[,|]", -1))
            .map(cell -> '"' + cell.strip().replaceAll("^\\$\\{|\\}$|'", ""))
            .toList());
  }

  private static Check row(Node node, Code cells, List<Mark> marks) {
    return new Check(
        node,
        Assertion.of(Relation.ROW, cells, Code.NONE),
        Code.of(node).followedBy(cells),
        List.copyOf(marks));
  }
}
