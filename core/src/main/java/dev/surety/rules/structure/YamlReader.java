package dev.surety.rules.structure;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.DocumentStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/// Builds nodes from YAML events, so that scalars stay as written: `on` is not a boolean.
final class YamlReader {
  /// Aliases let a small file stand for a huge one; this bounds the expanded size.
  private static final int MAX_NODES = 500_000;

  private record Anchored(Node node, long size, int height) {}

  private final Iterator<Event> events;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private long size;

  /// The greatest depth within the node being read, with aliases expanded.
  private int deepest;

  private YamlReader(String text) {
    events = new Parse(LoadSettings.builder().build()).parseString(text).iterator();
  }

  static Optional<Node> read(String text) {
    try {
      return Optional.of(new YamlReader(text).lastDocument());
    } catch (YamlEngineException _) {
      return Optional.empty();
    }
  }

  private Node lastDocument() {
    var last = Node.table("", List.of(), 1);
    while (events.hasNext()) {
      if (events.next() instanceof DocumentStartEvent) {
        var document = node(events.next(), 0);
        last = document.children().isEmpty() ? last : document;
      }
    }
    return last;
  }

  private Node node(Event event, int depth) {
    if (event instanceof AliasEvent alias) {
      var anchored = anchors.get(alias.getAlias().getValue());
      if (anchored == null) {
        throw new YamlEngineException("unknown alias");
      }
      grow(anchored.size(), depth + anchored.height());
      return anchored.node();
    }
    long start = size;
    int outer = deepest;
    deepest = 0;
    grow(1, depth);
    int line = event.getStartMark().map(mark -> mark.getLine() + 1).orElse(1);
    var node =
        event instanceof ScalarEvent scalar
            ? Node.scalar("", scalar.getValue(), line)
            : collection((CollectionStartEvent) event, line, depth);
    ((NodeEvent) event)
        .getAnchor()
        .ifPresent(anchor ->
            anchors.put(anchor.getValue(), new Anchored(node, size - start, deepest - depth)));
    deepest = Math.max(deepest, outer);
    return node;
  }

  private void grow(long nodes, int depth) {
    size += nodes;
    deepest = Math.max(deepest, depth);
    if (depth > Documents.MAX_DEPTH || size > MAX_NODES) {
      throw new YamlEngineException("too large");
    }
  }

  private Node collection(CollectionStartEvent start, int line, int depth) {
    var items = new ArrayList<Node>();
    for (var next = events.next(); !(next instanceof CollectionEndEvent); next = events.next()) {
      items.add(node(next, depth + 1));
    }
    if (!(start instanceof MappingStartEvent)) {
      return new Node(Node.Kind.LIST, "", start.getTag().orElse(""), items, line);
    }
    var entries = new LinkedHashMap<String, Node>();
    for (int i = 0; i < items.size(); i += 2) {
      var key = items.get(i);
      var value = items.get(i + 1);
      if (key.text().equals("<<")) {
        for (var merged : value.isTable() ? List.of(value) : value.children()) {
          merged.children().forEach(entry -> entries.putIfAbsent(entry.name(), entry));
        }
      } else {
        entries.put(key.text(), value.named(key.text(), key.line()));
      }
    }
    return Node.table("", List.copyOf(entries.values()), line);
  }
}
