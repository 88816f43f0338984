package dev.surety.gate.guard;

import dev.surety.gate.guard.shell.Arguments;
import dev.surety.gate.guard.shell.Call;
import dev.surety.gate.guard.shell.Escapes;
import dev.surety.gate.guard.shell.Shell;
import dev.surety.gate.guard.shell.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/// Programs in other languages that the command line spells out. They are searched, not parsed: for
/// commands that they start, for requests that they send, and for the merge calls of forge
/// libraries.
final class Interpreters {
  private static final class Patterns {
    static final Pattern LITERAL =
        Pattern.compile(
            "(?s)(?:^|(?<=\\s))(?:#|//)[^\\n]*+|\"\"\"(.*?)\"\"\"|'''(.*?)'''|\"((?:[^\"\\\\]++|\\\\.)*+)\"|'((?:[^'\\\\]++|\\\\.)*+)'"
                + "|`([^`]*+)`|(?:%[xw]|\\bq[xw])[({\\[]([^)}\\]]*+)");
    static final Pattern STARTS =
        Pattern.compile(
            "subprocess|child_process|Open3|Deno\\.Command|\\b(system|[Pp]open|passthru|shell_exec|exec(Sync|File\\w*|[lv]p?e?|a)?|spawn\\w*|check_(call|output))\\b");
    static final Pattern SENDS =
        Pattern.compile(
            "(?i)\\b(requests|httpx|urllib\\d?|urlopen|http\\.client|aiohttp|fetch|axios|got|octokit|https?\\.request|Net::HTTP|LWP|HTTP::Tiny|curl_init)\\b");
    static final Pattern METHOD = Pattern.compile("(?i)(?:\\.|::|->|['\"])(put|post|patch)\\b");
    static final Pattern PRINTS = Pattern.compile("(print\\w*|puts|echo|log|write)[\\s(f]*$");
    static final Pattern LIBRARY_MERGE =
        Pattern.compile(
            "(?s)(get_pull|mergerequests\\.get|pull_request)\\(.*\\.(merge|enable_automerge)\\(|\\bpulls\\.merge\\(|\\.merge_pull_request\\b|\\.accept_merge_request\\b|MergeRequests\\.(merge|accept)\\(");
  }

  private Interpreters() {}

  static boolean knows(String program) {
    return (program.startsWith("python") && program.matches("python[\\d.]*"))
        || Arguments.lists("node nodejs deno bun tsx ruby perl php lua awk gawk", program);
  }

  static List<Act> follow(Shell shell, Call call) {
    var code = code(shell, call);
    var outline = new StringBuilder();
    var texts = new ArrayList<String>();
    var commands = new ArrayList<List<Word>>();
    var backticks = new ArrayList<String>();
    var literal = Patterns.LITERAL.matcher(code);
    int copied = 0;
    while (literal.find()) {
      var between = code.substring(copied, literal.start());
      outline.append(between).append("\"\"");
      copied = literal.end();
      var found =
          IntStream.rangeClosed(1, 6).mapToObj(literal::group).filter(Objects::nonNull).findFirst();
      if (found.isEmpty()
          || Patterns.PRINTS
              .matcher(between)
              .region(Math.max(0, between.length() - 20), between.length())
              .find()) {
        continue;
      }
      var text = Escapes.decode(found.get()).replaceAll("[$#]?\\{[\\w.]*}|%[sd]\\b", Word.UNKNOWN);
      boolean isExtended =
          code.substring(copied, Math.min(code.length(), copied + 4)).strip().startsWith("+");
      texts.add(isExtended ? text + Word.UNKNOWN : text);
      if (text.endsWith("child_process")) {
        outline.append("child_process");
      }
      if ((literal.group(5) != null || literal.group(6) != null)
          && (between.endsWith("$") || Arguments.lists("ruby perl php", call.program()))) {
        backticks.add(text);
      }
      addToCommand(commands, between, new Word(texts.getLast(), true));
    }
    outline.append(code, copied, code.length());
    backticks.forEach(text -> run(shell, text));
    if (Patterns.STARTS.matcher(outline).find()) {
      for (var words : commands) {
        if (words.getFirst().text().contains(" ")) {
          run(shell, words.getFirst().text());
        } else {
          shell.start(new Call(words, ""));
        }
      }
    }
    return requests(shell, code, outline, texts);
  }

  private static List<Act> requests(
      Shell shell, String code, CharSequence outline, List<String> texts) {
    if (Patterns.LIBRARY_MERGE.matcher(outline).find()) {
      return List.of(Merges.unverifiable("merges through a forge's client library"));
    }
    if (!Patterns.SENDS.matcher(outline).find()) {
      return List.of();
    }
    var method = Patterns.METHOD.matcher(code);
    var verb = method.find() ? method.group(1).toUpperCase(Locale.ROOT) : "GET";
    var acts = new ArrayList<Act>();
    for (var text : texts) {
      acts.addAll(GraphQl.acts(text, Map.of()));
      if (!text.contains("graphql")) {
        var url = new Word(text.replaceFirst("^[A-Z]+ /", "/"), true);
        acts.addAll(new ApiCall(verb, List.of(url), Map.of(), "").acts(shell));
      }
    }
    return List.copyOf(acts);
  }

  /// Literals with only commas and brackets between them are one list of arguments.
  private static void addToCommand(List<List<Word>> commands, String between, Word word) {
    if (commands.isEmpty()
        || !between.strip().startsWith(",")
        || between.contains("=")
        || between.contains(";")) {
      commands.add(new ArrayList<>());
    } else if (!between.matches("[\\s,\\[(f]*")) {
      commands.getLast().add(Word.literal(Word.UNKNOWN));
    }
    // `execvp` is given the program twice.
    if (!commands.getLast().equals(List.of(word))) {
      commands.getLast().add(word);
    }
  }

  private static void run(Shell shell, String command) {
    shell.inSubshell(() -> shell.run(new Word(command, true), ""));
  }

  private static String code(Shell shell, Call call) {
    var inline =
        switch (call.program()) {
          case "php" -> "-r";
          case "perl", "ruby", "lua" -> "-e -E";
          default -> call.program().startsWith("python") ? "-c" : "-e -p --eval --print";
        };
    var arguments = Arguments.leading(call.arguments(), inline + " -m -M -r -I -F -v -W");
    if (!arguments.values(inline).isEmpty()) {
      return Word.joined(arguments.values(inline), "\n").text();
    }
    if (call.program().endsWith("awk") || arguments.operand(0).equals("eval")) {
      return arguments.operand(call.program().endsWith("awk") ? 0 : 1);
    }
    boolean fromInput =
        arguments.operand(0).equals("-")
            || (arguments.operands().isEmpty() && !arguments.has("-m"));
    return fromInput ? call.input() : shell.workplace().written(arguments.operand(0)).orElse("");
  }
}
