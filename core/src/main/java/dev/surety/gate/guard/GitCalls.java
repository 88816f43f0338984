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

  private final List<String> movedBookmarks = new ArrayList<>();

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

  /// Follows a subcommand that is started as a program of its own, such as `git-push`.
  void subcommand(Shell shell, String name, List<Word> words) {
    subcommand(shell, name, words, new HashMap<>(configured));
  }

  /// Follows Jujutsu, whose bookmarks are git's branches.
  void jujutsu(Shell shell, Call call) {
    var arguments =
        Arguments.of(
            call.arguments(),
            "-R --repository --remote -b --bookmark --branch -r --revision --revisions -c --change --named --to -t --from -f --config");
    if (Arguments.lists("bookmark b", arguments.operand(0))
        && Arguments.lists("set s move m delete d", arguments.operand(1))) {
      arguments.operandsFrom(2).forEach(name -> movedBookmarks.add(name.text()));
    }
    if (!arguments.operand(0).equals("git")
        || !arguments.operand(1).equals("push")
        || arguments.has("--dry-run -h --help")) {
      return;
    }
    var names = new ArrayList<String>();
    arguments
        .values("-b --bookmark --branch --named")
        .forEach(name -> names.add(name.text().replaceAll("^(glob|exact):|=.*", "")));
    if (names.isEmpty() && !arguments.has("-c --change")) {
      names.addAll(movedBookmarks);
      names.add(Destinations.MOVED);
    }
    acts.accept(
        new Act.Push(
            shell
                .workplace()
                .resolve(arguments.value("-R --repository").map(Word::text).orElse("")),
            arguments.value("--remote").map(Word::text).orElse("origin"),
            names.isEmpty() ? List.of("push-*") : names,
            Optional.empty(),
            Map.of()));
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
      case "checkout", "switch" -> checkOut(shell, words, name.equals("checkout"));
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
      case "rebase" -> {
        var rebase = Arguments.of(words, "-x --exec --onto -s --strategy -X --strategy-option");
        if (rebase.operands().size() == 2) {
          branches(shell).add(rebase.operand(1));
        }
        rebase.values("-x --exec").forEach(script -> shell.run(script, ""));
      }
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

  private void checkOut(Shell shell, List<Word> words, boolean mayRestore) {
    var creating = "-b -B -c -C --create --force-create --orphan";
    var arguments = Arguments.of(words, creating);
    var branches = branches(shell);
    var named = arguments.operand(0);
    // A file may be called `main` too, and then git takes the branch.
    boolean isPath =
        named.equals(".")
            || named.contains("*")
            || (shell.workplace().resolve(named).filter(Files::exists).isPresent()
                && !Policy.USUAL.contains(named));
    boolean restoresFiles =
        mayRestore && (isPath || words.stream().anyMatch(word -> word.text().equals("--")));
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
