package dev.surety.gate.guard.shell;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/// Follows a command line without running any of it, and hands over each program that it could
/// start. Every branch is taken. Variables, functions, pipes and files that the line itself fills
/// are tracked, and all else is [Word#UNKNOWN].
public final class Shell {
  /// Gets each call, and answers with what it would print.
  public interface Programs {
    String start(Shell shell, Call call);
  }

  private static final int MAX_NESTING = 24;
  private static final int MAX_CANDIDATES = 8;
  private static final int MAX_WORK = 20_000_000;
  private static final int WORK_OF_A_CALL = 1000;

  private final Programs programs;
  private final Workplace workplace;
  private final Map<String, String> variables =
      new HashMap<>(Map.of("IFS", " ", "SHELL", "sh", "BASH", "bash"));
  private final Map<String, Node> functions = new HashMap<>();
  private final Map<String, Set<String>> candidates = new HashMap<>();
  private final Set<String> runningFunctions = new HashSet<>();
  private List<Word> parameters = List.of(Word.literal(Word.UNKNOWN));
  private boolean inComputedScript;
  private int branches;
  private int nesting;
  private long work;

  public Shell(Workplace workplace, Programs programs) {
    this.workplace = workplace;
    this.programs = programs;
  }

  public Workplace workplace() {
    return workplace;
  }

  /// Follows a script, and returns what it would print.
  public String run(Word script, String input) {
    spend(WORK_OF_A_CALL + script.text().length());
    var parsed = Grammar.parse(script.text());
    boolean outer = inComputedScript;
    inComputedScript |= script.computed();
    var output = follow(parsed.root(), input);
    if (parsed.hasErrors()) {
      guess(parsed.root().text());
    }
    inComputedScript = outer;
    return output;
  }

  /// With no tree to trust, everything between two operators may be a command.
  private void guess(String script) {
    for (var piece :
        script.replace("\\\n", "").replaceAll("['\"\\\\]", "").split("[;&|\n()`]", -1)) {
      var words =
          Stream.of(piece.replaceAll("\\$\\{?\\w*}?", Word.UNKNOWN).strip().split("\\s+", -1))
              .map(text -> new Word(text, true))
              .toList();
      if (!words.getFirst().text().startsWith("#")) {
        start(new Call(words, Word.UNKNOWN));
      }
    }
  }

  /// Follows `body` with `$0`, `$1` and so on set to `arguments`.
  public String withParameters(List<Word> arguments, Supplier<String> body) {
    var outer = parameters;
    parameters = arguments;
    var output = body.get();
    parameters = outer;
    return output;
  }

  public String inSubshell(Supplier<String> body) {
    return workplace.returning(() -> inBranch(body));
  }

  /// Follows a call of a function or else of a program.
  public String start(Call call) {
    var name = call.words().getFirst().text();
    var function = functions.get(name);
    if (function == null || !runningFunctions.add(name)) {
      return execute(call);
    }
    var output =
        nested(
            call.words().size(),
            () -> withParameters(call.words(), () -> follow(function, call.input())));
    runningFunctions.remove(name);
    return output;
  }

  /// Follows a call of a program, even if a function has its name.
  public String execute(Call call) {
    return nested(call.words().size(), () -> programs.start(this, call));
  }

  String nested(int size, Supplier<String> body) {
    spend(WORK_OF_A_CALL + size);
    if (++nesting > MAX_NESTING) {
      throw new TooIntricate("more than " + MAX_NESTING + " commands inside one another");
    }
    var output = body.get();
    nesting--;
    return output;
  }

  /// Replaces `$1` and so on, as `set --` and `shift` do.
  void setParameters(UnaryOperator<List<Word>> change) {
    var kept = parameters.stream().limit(1).toList();
    parameters =
        Stream.concat(
                kept.isEmpty() ? Stream.of(Word.literal("sh")) : kept.stream(),
                change.apply(parameters.subList(kept.size(), parameters.size())).stream())
            .toList();
  }

  public boolean defines(String function) {
    return functions.containsKey(function);
  }

  public Optional<String> assigned(String name) {
    return Optional.ofNullable(variables.get(name));
  }

  /// A variable that a branch may or may not change is no longer known, but could be either value.
  public void assign(String name, String value) {
    var old = variables.put(name, value);
    if (branches == 0) {
      candidates.remove(name);
    } else if (old != null && !old.equals(value)) {
      variables.put(name, Word.UNKNOWN);
      var values = candidates.computeIfAbsent(name, _ -> new LinkedHashSet<>());
      Stream.of(old, value)
          .filter(text -> !text.equals(Word.UNKNOWN) && values.size() < MAX_CANDIDATES)
          .forEach(values::add);
    }
  }

  /// Makes `name` stand for `text`, as `alias` does.
  public void alias(String name, String text) {
    functions.put(name, Grammar.parse(text + " \"$@\"").root());
  }

  String variable(String name) {
    if (name.equals("@") || name.equals("*")) {
      return parameters.size() < 2
          ? Word.UNKNOWN
          : Word.joined(parameters.subList(1, parameters.size()), Expansion.NEXT_ELEMENT).text();
    }
    if (name.length() == 1 && Character.isDigit(name.charAt(0))) {
      int index = Integer.parseInt(name);
      return index < parameters.size() ? parameters.get(index).text() : Word.UNKNOWN;
    }
    return assigned(name).orElse(Word.UNKNOWN);
  }

  /// The file name that `<(...)` becomes.
  String pipeHolding(String text) {
    var name = "/dev/fd/" + work;
    workplace.write(name, text, false);
    return name;
  }

  void spend(int amount) {
    work += amount;
    if (work > MAX_WORK) {
      throw new TooIntricate("more than " + MAX_WORK / WORK_OF_A_CALL + " commands");
    }
  }

  String follow(Node node, String input) {
    return follow(node, input, List.of());
  }

  /// The grammar hangs a redirection on a whole list or pipeline, but it belongs to the last
  /// command.
  private String follow(Node node, String input, List<Node> redirections) {
    return switch (node.type()) {
      case "command" -> {
        tryCandidates(node, () -> command(node, input, redirections));
        yield command(node, input, redirections);
      }
      case "redirected_statement" -> {
        var all = new ArrayList<>(node.statements());
        all.removeIf(child -> child.field().equals("body"));
        all.addAll(redirections);
        yield node.inField("body").isEmpty()
            ? new Redirections(this, all).around(input, text -> text)
            : follow(node.inField("body").getFirst(), input, all);
      }
      case "pipeline", "list", "negated_command" -> chain(node, input, redirections);
      default -> new Redirections(this, redirections).around(input, text -> compound(node, text));
    };
  }

  /// Follows a command once for each value that one of its variables may have.
  private void tryCandidates(Node node, Supplier<String> command) {
    for (var name : candidates.isEmpty() ? List.<String>of() : Expansion.namesIn(node.text())) {
      var values = candidates.remove(name);
      if (values != null) {
        var doubtful = variable(name);
        for (var value : values) {
          variables.put(name, value);
          workplace.returning(command);
        }
        variables.put(name, doubtful);
        candidates.put(name, values);
      }
    }
  }

  private String chain(Node node, String input, List<Node> redirections) {
    var links = node.statements();
    var output = node.is("pipeline") ? input : "";
    for (int i = 0; i < links.size(); i++) {
      var link = links.get(i);
      var own = i == links.size() - 1 ? redirections : List.<Node>of();
      if (node.is("pipeline")) {
        output = follow(link, output, own);
      } else {
        output += i == 0 ? follow(link, input, own) : inBranch(() -> follow(link, input, own));
      }
    }
    return output;
  }

  private String compound(Node node, String input) {
    return switch (node.type()) {
      case "function_definition" -> {
        for (var name : node.inField("name")) {
          node.inField("body").forEach(body -> functions.put(name.text(), body));
        }
        yield "";
      }
      case "variable_assignment" -> {
        assignment(node);
        yield "";
      }
      // As in `$(< file)`.
      case "file_redirect" -> new Redirections(this, List.of(node)).around("", text -> text);
      case "for_statement" -> loop(node, input);
      case "subshell" -> inSubshell(() -> sequence(node, input));
      case "if_statement", "case_statement", "while_statement" ->
          inBranch(() -> sequence(node, input));
      case "string", "concatenation", "expansion" -> {
        Expansion.value(this, node);
        yield "";
      }
      default -> sequence(node, input);
    };
  }

  private String sequence(Node node, String input) {
    var output = new StringBuilder();
    node.statements().forEach(statement -> output.append(follow(statement, input)));
    return output.toString();
  }

  private String inBranch(Supplier<String> body) {
    branches++;
    var output = body.get();
    branches--;
    return output;
  }

  private String loop(Node node, String input) {
    var values = Expansion.arguments(this, node.inField("value"));
    var output = new StringBuilder();
    node.inField("variable").forEach(name -> candidates.remove(name.text()));
    for (var value : values.isEmpty() ? List.of(Word.literal(Word.UNKNOWN)) : values) {
      node.inField("variable").forEach(name -> variables.put(name.text(), value.text()));
      node.inField("body").forEach(body -> output.append(inBranch(() -> follow(body, input))));
    }
    return output.toString();
  }

  private void assignment(Node node) {
    var name = node.children().getFirst().text();
    var last = node.children().getLast();
    boolean adds = node.text().startsWith("+=", name.length());
    var value = "";
    if (last.is("array")) {
      var elements =
          Expansion.arguments(this, last.children().subList(1, last.children().size() - 1));
      value =
          (adds ? Expansion.NEXT_ELEMENT : "")
              + Word.joined(elements, Expansion.NEXT_ELEMENT).text();
    } else if (last.field().equals("value")) {
      value = Expansion.value(this, last);
    }
    if (adds) {
      variables.put(name, variable(name) + value);
    } else {
      assign(name, value);
    }
  }

  private String command(Node node, String input, List<Node> outerRedirections) {
    var own = node.children().stream().filter(child -> child.type().endsWith("_redirect"));
    var redirections =
        new Redirections(this, Stream.concat(own, outerRedirections.stream()).toList());
    var parts = new ArrayList<>(node.inField("name"));
    parts.addAll(node.inField("argument"));
    var words = new ArrayList<>(Expansion.arguments(this, parts));
    words.addAll(redirections.strayArguments());
    if (inComputedScript) {
      words.replaceAll(word -> new Word(word.text(), true));
    }
    var shadowed = new HashMap<String, Optional<String>>();
    for (var child : node.statements()) {
      if (child.is("variable_assignment")) {
        var name = child.children().getFirst().text();
        shadowed.putIfAbsent(name, assigned(name));
        assignment(child);
      } else if (child.is("subshell ERROR")) {
        follow(child, input);
      }
    }
    var output =
        redirections.around(input, text -> words.isEmpty() ? "" : start(new Call(words, text)));
    shadowed.forEach((name, old) -> variables.compute(name, (_, _) -> old.orElse(null)));
    return output;
  }
}
