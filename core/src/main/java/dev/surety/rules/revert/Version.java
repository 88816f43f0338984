package dev.surety.rules.revert;

import dev.surety.git.Hunk;
import dev.surety.rules.Code;
import dev.surety.rules.Words;
import java.util.ArrayList;
import java.util.List;

/// One version of a file, as the lines that carry meaning: those with a name or a number in them.
record Version(List<Version.Line> lines) {
  /// @param number counted from 1
  /// @param code the text without comments or white space
  /// @param key what must be equal for the line to be unchanged: the code, and indentation where
  ///   that has meaning
  record Line(int number, String text, String code, String key) {}

  static Version of(String path, String text, boolean withComments) {
    var visible = Hunk.lines(withComments ? text : Code.withoutComments(path, text));
    boolean indented = Code.indentationMatters(path);
    var lines = new ArrayList<Line>();
    for (int i = 0; i < visible.size(); i++) {
      var line = visible.get(i);
      var code = squeeze(line);
      if (hasWord(code) && !code.equals("end")) {
        var key = indented ? (line.length() - line.stripLeading().length()) + " " + code : code;
        lines.add(new Line(i + 1, line.stripTrailing(), code, key));
      }
    }
    return new Version(lines);
  }

  static String squeeze(String line) {
    var characters = line.toCharArray();
    int length = 0;
    for (char c : characters) {
      if (c > ' ') {
        characters[length++] = c;
      }
    }
    return new String(characters, 0, length);
  }

  static boolean hasWord(String line) {
    for (int i = 0; i < line.length(); i++) {
      if (Words.isWordPart(line.charAt(i))) {
        return true;
      }
    }
    return false;
  }

  static List<String> texts(List<Line> lines) {
    return lines.stream().map(Line::text).toList();
  }

  List<String> keys() {
    return lines.stream().map(Line::key).toList();
  }
}
