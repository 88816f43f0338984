package dev.surety.gate.guard.shell;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/// A program's arguments, sorted into options and operands as getopt would. Lists of names are
/// separated by spaces.
public record Arguments(List<Word> operands, List<Map.Entry<String, Word>> options) {
  private static final Word ON = Word.literal("true");

  /// `valued` names the options that take a value. Options may follow operands.
  public static Arguments of(List<Word> words, String valued) {
    return read(words, valued, false);
  }

  /// For programs whose first operand ends their own options.
  public static Arguments leading(List<Word> words, String valued) {
    return read(words, valued, true);
  }

  private static Arguments read(List<Word> words, String valued, boolean leadingOnly) {
    var read = new Arguments(new ArrayList<>(), new ArrayList<>());
    var rest = new ArrayDeque<>(words);
    while (!rest.isEmpty()) {
      var word = rest.pop();
      var text = word.text();
      if (text.equals("--")) {
        break;
      } else if (text.startsWith("--")) {
        int equals = text.indexOf('=');
        if (equals > 0) {
          var name = text.substring(0, equals);
          var value = text.substring(equals + 1);
          if (!lists(valued, name) && lists("false f 0", value.toLowerCase(Locale.ROOT))) {
            read.options.removeIf(option -> option.getKey().equals(name));
          } else {
            read.add(name, word.with(value));
          }
        } else {
          read.add(text, lists(valued, text) && !rest.isEmpty() ? rest.pop() : ON);
        }
      } else if (text.startsWith("-") && text.length() > 1) {
        read.addCluster(word, valued, rest);
      } else {
        read.operands.add(word);
        if (leadingOnly) {
          break;
        }
      }
    }
    read.operands.addAll(rest);
    return read;
  }

  private void addCluster(Word word, String valued, Deque<Word> rest) {
    for (int i = 1; i < word.text().length(); i++) {
      var name = "-" + word.text().charAt(i);
      if (lists(valued, name)) {
        var attached = word.text().substring(word.text().startsWith("=", i + 1) ? i + 2 : i + 1);
        add(
            name,
            i + 1 == word.text().length() && !rest.isEmpty() ? rest.pop() : word.with(attached));
        return;
      }
      add(name, ON);
    }
  }

  private void add(String name, Word value) {
    options.add(Map.entry(name, value));
  }

  public static boolean lists(String names, String name) {
    return !name.contains(" ") && (" " + names + " ").contains(" " + name + " ");
  }

  public List<Word> values(String names) {
    return options.stream()
        .filter(option -> lists(names, option.getKey()))
        .map(Map.Entry::getValue)
        .toList();
  }

  /// The last value, which is the one that counts.
  public Optional<Word> value(String names) {
    return values(names).reversed().stream().findFirst();
  }

  public boolean has(String names) {
    return !values(names).isEmpty();
  }

  /// The operand's text, or nothing if there are fewer.
  public String operand(int index) {
    return index < operands.size() ? operands.get(index).text() : "";
  }

  public List<Word> operandsFrom(int index) {
    return operands.subList(Math.min(index, operands.size()), operands.size());
  }
}
