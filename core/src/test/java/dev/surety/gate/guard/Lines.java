package dev.surety.gate.guard;

import dev.surety.base.Resources;
import java.util.List;

/// The labelled command lines.
final class Lines {
  private Lines() {}

  static List<String> merging() {
    return read("merging.txt");
  }

  static List<String> harmless() {
    return read("harmless.txt");
  }

  private static List<String> read(String name) {
    return Resources.text(Lines.class, name)
        .lines()
        .skip(1)
        .map(line -> line.replace('⏎', '\n'))
        .toList();
  }
}
