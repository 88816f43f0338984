package dev.surety.rules.structure;

import dev.surety.base.Json;
import dev.surety.base.TextInput;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.dataformat.toml.TomlFactory;

/// Reads settings files into [Node]s. Text that does not parse yields nothing; blank text yields an
/// empty table.
public final class Documents {
  /// Deeper nesting is refused, which keeps every recursive reader within the stack.
  static final int MAX_DEPTH = 100;

  private Documents() {}

  /// Picks the format by the file's name. An unknown one is read as INI.
  public static Optional<Node> read(String path, String text) {
    return switch (path.substring(path.lastIndexOf('.') + 1)) {
      case "yml", "yaml" -> yaml(text);
      case "xml" -> xml(text);
      case "json", "nycrc", "c8rc" -> json(text);
      case "toml" -> toml(text);
      default -> Optional.of(ini(text));
    };
  }

  /// The last document in the text, with aliases and `<<` merges resolved.
  public static Optional<Node> yaml(String text) {
    return unlessBlank(text, YamlReader::read);
  }

  /// The root element. Attributes are children named `@name`.
  public static Optional<Node> xml(String text) {
    return unlessBlank(text, XmlReader::read);
  }

  public static Optional<Node> json(String text) {
    return unlessBlank(text, json -> tokens(() -> Json.parser(json)));
  }

  /// Within an inline table or an array, a value has the line of the enclosing key.
  public static Optional<Node> toml(String text) {
    return unlessBlank(
        text,
        toml ->
            tokens(() -> new TomlFactory().createParser(ObjectReadContext.empty(), toml))
                .map(root -> located(root, "", 1, keyLines(toml))));
  }

  /// A table of sections, each a table of scalars. Keys above the first section, as in a properties
  /// file, are in the section `""`. Indented lines continue a value.
  public static Node ini(String text) {
    return IniReader.read(TextInput.withoutByteOrderMark(text));
  }

  private static Optional<Node> unlessBlank(String text, Function<String, Optional<Node>> reader) {
    var body = TextInput.withoutByteOrderMark(text);
    return body.isBlank() ? Optional.of(Node.table("", List.of(), 1)) : reader.apply(body);
  }

  private static Optional<Node> tokens(Supplier<JsonParser> opener) {
    try (var parser = opener.get()) {
      parser.nextToken();
      return Optional.of(value(parser, "", 0));
    } catch (JacksonException _) {
      return Optional.empty();
    }
  }

  private static Node value(JsonParser parser, String name, int depth) {
    if (depth > MAX_DEPTH) {
      throw new StreamConstraintsException("too deep");
    }
    int line = parser.currentTokenLocation().getLineNr();
    var children = new ArrayList<Node>();
    if (parser.currentToken() == JsonToken.START_OBJECT) {
      for (var key = parser.nextName(); key != null; key = parser.nextName()) {
        parser.nextToken();
        children.add(value(parser, key, depth + 1));
      }
      return Node.table(name, children, line);
    }
    if (parser.currentToken() == JsonToken.START_ARRAY) {
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        children.add(value(parser, "", depth + 1));
      }
      return Node.list(name, children, line);
    }
    return Node.scalar(name, Objects.requireNonNullElse(parser.getString(), ""), line);
  }

  /// Jackson's TOML parser keeps no positions, so keys are looked up by their dotted path.
  private static Map<String, Integer> keyLines(String toml) {
    var lines = new HashMap<String, Integer>();
    var table = "";
    int number = 0;
    for (var line : toml.lines().map(String::strip).toList()) {
      number++;
      if (line.startsWith("[") && line.contains("]")) {
        table = "." + bare(line.substring(0, line.indexOf(']')));
        lines.putIfAbsent(table, number);
      } else if (line.contains("=")) {
        lines.putIfAbsent(table + "." + bare(line.substring(0, line.indexOf('='))), number);
      }
    }
    return lines;
  }

  private static String bare(String key) {
    return key.replace("[", "").replace("\"", "").replace("'", "").strip();
  }

  private static Node located(Node node, String path, int outerLine, Map<String, Integer> lines) {
    int line = lines.getOrDefault(path, outerLine);
    var children = new ArrayList<Node>();
    for (var child : node.children()) {
      children.add(
          located(child, child.name().isEmpty() ? path : path + "." + child.name(), line, lines));
    }
    return new Node(node.kind(), node.name(), node.text(), children, line);
  }
}
