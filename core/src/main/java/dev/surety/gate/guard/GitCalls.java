package dev.surety.gate.guard;

import dev.surety.gate.guard.shell.Arguments;
import dev.surety.gate.guard.shell.Call;
import dev.surety.gate.guard.shell.Shell;
import dev.surety.gate.guard.shell.Word;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/// Follows git through one command line: its pushes, and the switches and settings before them.
final class GitCalls {
  private static final String HEAD = "HEAD";

  private final Consumer<Act> acts;
  private final Map<String, String> configured = new HashMap<>();
  private final Map<Optional<Path>, List<String>> visited = new HashMap<>();

  GitCalls(Consumer<Act> acts) {
    this.acts = acts;
  }

  /// Returns what the call would print.
  String follow(Shell shell, Call call) {
    var global =
        Arguments.leading(call.arguments(), "-C -c --git-dir --work-tree --namespace --config-env");
    var settings = new HashMap<>(configured);
    for (var setting : global.values("-c")) {
      var parts = setting.text().split("=", 2);
      settings.put(parts[0].toLowerCase(Locale.ROOT), parts.length == 2 ? parts[1] : "true");
    }
    return shell
        .workplace()
        .returning(() -> {
          global.values("-C --git-dir").forEach(folder -> shell.workplace().moveTo(folder.text()));
          return global.has("-h --help")
              ? ""
              : subcommand(shell, global.operand(0), global.operandsFrom(1), settings);
        });
  }

  /// The request's own branch is checked out, whose name is not a protected one.
  void checkOutRequest(Shell shell) {
    branches(shell).add("pull/head");
  }

  private String subcommand(
      Shell shell, String name, List<Word> words, Map<String, String> settings) {
    var arguments = Arguments.of(words, "");
    switch (name) {
      case "push", "send-pack" -> push(shell, words, settings);
      case "checkout", "switch" -> checkOut(shell, words);
      case "clone", "worktree" ->
          newCheckout(shell, name, Arguments.of(words, "-b -B --branch --depth -o -c"));
      case "subtree" -> {
        var subtree = Arguments.of(words, "-P --prefix -m -b");
        if (subtree.operand(0).equals("push")) {
          push(shell, subtree.operandsFrom(1), settings);
        }
      }
      case "config" -> {
        int key = arguments.operand(0).equals("set") ? 1 : 0;
        if (arguments.operands().size() == key + 2) {
          configured.put(
              arguments.operand(key).toLowerCase(Locale.ROOT), arguments.operand(key + 1));
        }
      }
      case "branch", "rev-parse", "symbolic-ref" -> {
        if (arguments.has("-m -M") && arguments.operands().size() == 1) {
          branches(shell).add(arguments.operand(0));
        } else if (arguments.has("--show-current")
            || (arguments.has("--abbrev-ref --short") && arguments.operand(0).equals(HEAD))) {
          return branches(shell).getLast();
        } else if (arguments.has("--show-toplevel")) {
          return shell.workplace().directory().map(Path::toString).orElse(Word.UNKNOWN);
        }
      }
      case "rebase" ->
          Arguments.of(words, "-x --exec")
              .values("-x --exec")
              .forEach(script -> shell.run(script, ""));
      case "submodule", "bisect" -> {
        var outer = Arguments.leading(words, "");
        if (Arguments.lists("foreach run", outer.operand(0))) {
          shell.run(Word.joined(Arguments.leading(outer.operandsFrom(1), "").operands(), " "), "");
        }
      }
      default -> {
        Optional.ofNullable(settings.remove("alias." + name))
            .ifPresent(alias -> expand(shell, alias, words, settings));
      }
    }
    return Word.UNKNOWN;
  }

  private void expand(Shell shell, String alias, List<Word> words, Map<String, String> settings) {
    if (alias.startsWith("!")) {
      var parameters = Stream.concat(Stream.of(Word.literal("sh")), words.stream()).toList();
      shell.withParameters(
          parameters,
          () ->
              shell.run(Word.literal(alias.substring(1) + (words.isEmpty() ? "" : " \"$@\"")), ""));
    } else {
      var expanded =
          Stream.concat(
                  Stream.of(alias.strip().split("\\s+", -1)).map(Word::literal), words.stream())
              .toList();
      subcommand(shell, expanded.getFirst().text(), expanded.subList(1, expanded.size()), settings);
    }
  }

  private void push(Shell shell, List<Word> words, Map<String, String> settings) {
    var arguments = Arguments.of(words, "-o --push-option --repo --receive-pack --exec");
    boolean isDry = arguments.has("-n --dry-run") && !arguments.has("--no-dry-run");
    if (isDry || arguments.has("-h --help") || arguments.operand(0).equals(".")) {
      return;
    }
    var options =
        Word.joined(arguments.values("-o --push-option"), " ").text()
            + settings.get("push.pushoption");
    if (options.contains("merge_request.auto_merge")
        || options.contains("merge_request.merge_when_pipeline_succeeds")) {
      acts.accept(
          Merges.unverifiable(
              "asks GitLab to merge later, with a push option that cannot be pinned"));
    }
    var refspecs = new ArrayList<String>();
    var named = arguments.operandsFrom(1).iterator();
    while (named.hasNext()) {
      var refspec = named.next().text();
      refspecs.add(
          refspec.equals("tag") && named.hasNext() ? "refs/tags/" + named.next().text() : refspec);
    }
    if (arguments.has("--all --branches --mirror")) {
      refspecs.add("refs/heads/*");
    }
    if (!refspecs.isEmpty() || !arguments.has("--tags")) {
      var checkedOut =
          Optional.of(branches(shell).getLast()).filter(branch -> !branch.equals(HEAD));
      acts.accept(
          new Act.Push(
              shell.workplace().directory(),
              arguments.operand(0),
              refspecs,
              checkedOut,
              Map.copyOf(settings)));
    }
  }

  private void checkOut(Shell shell, List<Word> words) {
    var creating = "-b -B -c -C --create --force-create --orphan";
    var arguments = Arguments.of(words, creating);
    var branches = branches(shell);
    var named = arguments.operand(0);
    boolean restoresFiles =
        words.stream().anyMatch(word -> word.text().equals("--"))
            || shell.workplace().resolve(named).filter(Files::isRegularFile).isPresent()
            || named.equals(".");
    if (arguments.value(creating).isPresent()) {
      branches.add(arguments.value(creating).orElseThrow().text());
    } else if (named.equals("-")) {
      branches.add(branches.size() > 1 ? branches.get(branches.size() - 2) : Word.UNKNOWN);
    } else if (arguments.operands().size() == 1 && !restoresFiles) {
      branches.add(arguments.has("-t --track") ? named.substring(named.indexOf('/') + 1) : named);
    }
  }

  private void newCheckout(Shell shell, String subcommand, Arguments arguments) {
    var folder = arguments.operand(1);
    var branch = Word.UNKNOWN;
    if (subcommand.equals("worktree")) {
      branch = arguments.operand(2);
    } else if (folder.isEmpty()) {
      folder = arguments.operand(0).replaceAll(".*[/:]|\\.git$", "");
    }
    var place = shell.workplace().resolve(folder);
    if (place.isPresent() && (subcommand.equals("clone") || arguments.operand(0).equals("add"))) {
      visited.put(
          place,
          new ArrayList<>(
              List.of(arguments.value("-b -B --branch").map(Word::text).orElse(branch))));
    }
  }

  /// The branches that were checked out in the current folder, oldest first.
  private List<String> branches(Shell shell) {
    return visited.computeIfAbsent(
        shell.workplace().directory(), _ -> new ArrayList<>(List.of(HEAD)));
  }
}
