package dev.surety.rules.tests.model;

import dev.surety.syntax.Node;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/// A file, class, module or `describe` block, as the tests inside it see it.
final class Group {
  final List<String> names;
  final List<Node> statements = new ArrayList<>();
  final List<Mark> marks = new ArrayList<>();

  /// Tables that every test of the group is run for.
  final List<Node> tables = new ArrayList<>();

  /// Definitions made by a call such as RSpec's `let`, by name.
  final Map<String, Node> definitions = new LinkedHashMap<>();

  final Optional<Group> outer;

  Group() {
    names = List.of();
    outer = Optional.empty();
  }

  Group(Group outer, String name) {
    this.names = Stream.concat(outer.names.stream(), Stream.of(name)).toList();
    this.outer = Optional.of(outer);
  }

  /// From the file down to this group.
  List<Group> lineage() {
    var lineage = new ArrayList<>(outer.map(Group::lineage).orElse(List.of()));
    lineage.add(this);
    return lineage;
  }
}
