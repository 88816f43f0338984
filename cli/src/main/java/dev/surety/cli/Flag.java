package dev.surety.cli;

import java.util.List;

/// An option of a command. `value` names its argument, and is empty for a switch.
public record Flag(String name, String letter, String value, String description) {
  static final Flag DIRECTORY =
      value("directory", "DIR", "Run as if started in DIR.").withLetter('C');
  static final Flag CONFIG =
      value("config", "FILE", "Use FILE in place of surety.toml, the base's too.");
  static final Flag JSON = toggle("json", "Print the result as JSON.");
  static final Flag HELP = toggle("help", "Show how to use a command.").withLetter('h');
  static final List<Flag> GLOBAL = List.of(DIRECTORY, CONFIG, JSON, HELP);

  public static Flag toggle(String name, String description) {
    return new Flag(name, "", "", description);
  }

  public static Flag value(String name, String value, String description) {
    return new Flag(name, "", value, description);
  }

  public Flag withLetter(char shortForm) {
    return new Flag(name, String.valueOf(shortForm), value, description);
  }

  String synopsis() {
    return ((letter.isEmpty() ? "" : "-" + letter + ", ") + "--" + name + " " + value).strip();
  }
}
