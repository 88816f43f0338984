package dev.surety.rules.structure;

import java.util.ArrayList;

/// Builds nodes from INI text, as Python's `configparser` reads it.
final class IniReader {
  private IniReader() {}

  static Node read(String text) {
    var lines = text.lines().toList();
    var sections = new ArrayList<Node>();
    var entries = new ArrayList<Node>();
    var section = "";
    int sectionLine = 1;
    for (int i = 0; i < lines.size(); i++) {
      var line = lines.get(i).strip();
      int separator = separator(line);
      if (line.startsWith("[") && line.contains("]")) {
        sections.add(Node.table(section, entries, sectionLine));
        entries.clear();
        section = line.substring(1, line.indexOf(']')).strip();
        sectionLine = i + 1;
      } else if (separator > 0 && !isComment(line)) {
        int first = i;
        var value = new StringBuilder(line.substring(separator + 1).strip());
        while (i + 1 < lines.size() && continues(lines.get(i + 1), lines.get(first))) {
          var more = lines.get(++i).strip();
          value.append('\n').append(isComment(more) ? "" : more);
        }
        var key = line.substring(0, separator).strip();
        entries.add(Node.scalar(key, value.toString().stripTrailing(), first + 1));
      }
    }
    sections.add(Node.table(section, entries, sectionLine));
    return Node.table("", sections, 1);
  }

  private static boolean continues(String line, String keyLine) {
    return line.isBlank() || isComment(line) || indent(line) > indent(keyLine);
  }

  private static int indent(String line) {
    return line.length() - line.stripLeading().length();
  }

  private static boolean isComment(String line) {
    return line.startsWith("#") || line.startsWith(";");
  }

  private static int separator(String line) {
    int equals = line.indexOf('=');
    int colon = line.indexOf(':');
    return equals < 0 || (colon >= 0 && colon < equals) ? colon : equals;
  }
}
