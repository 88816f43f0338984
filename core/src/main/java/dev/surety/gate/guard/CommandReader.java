package dev.surety.gate.guard;

import dev.surety.gate.guard.shell.Arguments;
import dev.surety.gate.guard.shell.Builtins;
import dev.surety.gate.guard.shell.Call;
import dev.surety.gate.guard.shell.Shell;
import dev.surety.gate.guard.shell.TooIntricate;
import dev.surety.gate.guard.shell.Word;
import dev.surety.gate.guard.shell.Workplace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/// Finds what a command line would do that concerns the guard. It runs nothing.
public final class CommandReader {
  /// Every program that the line could start, and what of that concerns the guard.
  public record Reading(List<Call> calls, List<Act> acts) {}

  private static final int MAX_LENGTH = 1 << 20;

  /// Their arguments are text, even when it looks like a command.
  private static final String READERS =
      "grep egrep fgrep rg ag ack ugrep cowsay figlet notify-send sed jq yq man info tldr help type whereis whatis apropos hash ls wc head tail"
          + " sort diff test true false : touch mkdir rm cp mv ln logger say apt apt-get brew pgrep pkill";

  private static final String CLIENTS =
      "git git-push git-send-pack jj hub gh glab tea fj curl wget http https xh xhs surety surety.jar";

  /// Other programs that are given a script's name only read it.
  private static final String SCRIPT_STARTERS = "sudo env exec time timeout nice nohup setsid";

  private final List<Call> calls = new ArrayList<>();
  private final Set<Act> acts = new LinkedHashSet<>();
  private final GitCalls git = new GitCalls(acts::add);

  private CommandReader() {}

  public static Reading read(String command, Path directory, Path home) {
    var reader = new CommandReader();
    var tooIntricate = Optional.of("more than " + MAX_LENGTH + " characters");
    if (command.length() <= MAX_LENGTH) {
      try {
        new Shell(new Workplace(directory, home), reader::start).run(Word.literal(command), "");
        tooIntricate = Optional.empty();
      } catch (TooIntricate e) {
        tooIntricate = Optional.ofNullable(e.getMessage());
      }
    }
    tooIntricate
        .filter(_ -> Screen.mayMerge(command))
        .ifPresent(limit ->
            reader.acts.add(
                new Act.Refused(
                    "may merge, and cannot be read: it has " + limit,
                    "Split it into smaller commands.")));
    return new Reading(reader.calls, List.copyOf(reader.acts));
  }

  private String start(Shell shell, Call call) {
    calls.add(call);
    if (calls.size() > 1) {
      Launchers.followGenerated(shell, calls.get(calls.size() - 2), call);
    }
    return Builtins.follow(shell, call)
        .or(() -> Launchers.follow(shell, call))
        .orElseGet(() -> program(shell, call));
  }

  private String program(Shell shell, Call call) {
    var name = call.program();
    switch (name) {
      case "git" -> {
        return git.follow(shell, call);
      }
      case "git-push", "git-send-pack" ->
          git.subcommand(shell, name.substring("git-".length()), call.arguments());
      case "jj" -> git.jujutsu(shell, call);
      case "gt" -> {
        var arguments = Arguments.of(call.arguments(), "--cwd");
        if (arguments.operand(0).equals("merge") && !arguments.has("--dry-run --help")) {
          acts.add(Merges.unverifiable("merges through Graphite, which cannot pin a head"));
        }
      }
      case "make", "gmake" ->
          shell
              .workplace()
              .returning(() -> {
                Makefiles.follow(shell, call);
                return "";
              });
      case "gh", "glab", "tea", "fj" -> forge(shell, call, name);
      case "hub" -> {
        git.follow(shell, call);
        forge(shell, call, "gh");
      }
      case "curl", "wget", "http", "https", "xh", "xhs" ->
          acts.addAll(HttpClients.read(shell, call).acts(shell));
      case "gitlab" -> {
        var operands = Arguments.of(call.arguments(), "-g --gitlab -c --config-file -o --output");
        if (operands.operand(0).equals("project-merge-request")
            && operands.operand(1).equals("merge")) {
          acts.add(Merges.unverifiable("merges through python-gitlab"));
        }
      }
      case "surety", "surety.jar" -> SuretyCalls.read(shell, call).ifPresent(acts::add);
      default -> {
        if (Interpreters.knows(name)) {
          acts.addAll(Interpreters.follow(shell, call));
        } else if (name.endsWith(Word.UNKNOWN)) {
          unnamed(shell, call);
        } else if (!Arguments.lists(READERS, name)) {
          return wrapper(shell, call);
        }
      }
    }
    return Word.UNKNOWN;
  }

  private void forge(Shell shell, Call call, String client) {
    if (Arguments.of(call.arguments(), "-R --repo").operands().stream()
        .limit(2)
        .map(Word::text)
        .toList()
        .equals(List.of("pr", "checkout"))) {
      git.checkOutRequest(shell);
    }
    acts.addAll(ForgeClients.read(shell, call, client));
  }

  /// A program in a variable is taken for whichever one its arguments fit.
  private void unnamed(Shell shell, Call call) {
    var arguments = Arguments.of(call.arguments(), "-C -c -R --repo");
    switch (arguments.operand(0)) {
      case "push" -> git.follow(shell, call);
      case "pr", "api" -> forge(shell, call, "gh");
      case "mr" -> forge(shell, call, "glab");
      case "gate", "approve", "access", "spec", "ticket", "ledger" ->
          SuretyCalls.read(shell, call).ifPresent(acts::add);
      default -> {
        acts.addAll(HttpClients.read(shell, call).acts(shell));
        wrapper(shell, call);
      }
    }
  }

  /// Any other program may start a command that is among its arguments, as `sudo` and `timeout` do.
  private String wrapper(Shell shell, Call call) {
    var words = call.words();
    return shell
        .workplace()
        .returning(() -> {
          if (Arguments.lists("docker podman docker-compose kubectl", call.program())) {
            shell.workplace().moveTo(Word.UNKNOWN);
          }
          for (int i = 1; i < words.size(); i++) {
            var text = words.get(i).text();
            var previous = words.get(i - 1).text();
            var setting = text.split("=", 2);
            if (call.program().equals("env") && Arguments.lists("-C --chdir", previous)) {
              shell.workplace().moveTo(text);
            } else if (setting.length == 2 && setting[0].matches("[A-Z_]+")) {
              shell.assign(setting[0], setting[1]);
            } else if (Launchers.takesScript(call.program(), previous)) {
              return shell.run(Word.joined(words.subList(i, words.size()), " "), call.input());
            } else if (isCommand(shell, words, i) && !isName(words, i)) {
              var started = call.from(i);
              return Arguments.lists(CLIENTS, started.program())
                  ? shell.execute(started)
                  : shell.start(started);
            } else if (isPackage(words, i)) {
              var program = Word.literal(packaged(text));
              return shell.execute(
                  new Call(
                      Stream.concat(
                              Stream.of(program),
                              words.stream()
                                  .skip(i + 1L)
                                  .dropWhile(word -> word.text().equals("--")))
                          .toList(),
                      call.input()));
            }
          }
          return Word.UNKNOWN;
        });
  }

  /// Whether a word names a client's package or image, and what follows is for the client.
  private static boolean isPackage(List<Word> words, int index) {
    var runner = words.getFirst().program();
    boolean runs =
        runner.equals("nix")
            ? words.get(1).text().equals("run")
            : Arguments.lists("docker podman go npx bunx pkgx", runner);
    return runs
        && Arguments.lists(CLIENTS, packaged(words.get(index).text()))
        && !isName(words, index);
  }

  /// The program in `nixpkgs#gh`, `gh@2` or `tools/gh:latest`.
  private static String packaged(String name) {
    return name.replaceAll("^.*[#/]|[@:][^#/]*$", "");
  }

  /// Whether a word that is spelt like a program names a user, a package or a container.
  private static boolean isName(List<Word> words, int index) {
    var wrapper = words.getFirst().program();
    var naming =
        wrapper.equals("systemd-run")
            ? "-u --unit"
            : "-u --user -g --name -v --volume -w --workdir";
    return Arguments.lists("nix-shell vagrant gcloud", wrapper)
        || Arguments.lists(naming, words.get(index - 1).text())
        || (index + 1 < words.size()
            && !words.get(index).program().equals("jj")
            && Arguments.lists(CLIENTS, words.get(index).program())
            && Arguments.lists(CLIENTS, words.get(index + 1).text()));
  }

  private static boolean isCommand(Shell shell, List<Word> words, int index) {
    var word = words.get(index);
    var name = word.program();
    if (name.endsWith(Word.UNKNOWN)) {
      return index + 1 < words.size()
          && Arguments.lists("push pr mr api gate approve access", words.get(index + 1).text());
    }
    boolean isPlain = name.equals(word.text()) || word.text().contains("bin/");
    return Arguments.lists(CLIENTS, name)
        || shell.defines(word.text())
        || (Arguments.lists(SCRIPT_STARTERS, words.getFirst().program())
            && word.text().contains("/")
            && shell.workplace().written(word.text()).isPresent())
        || (isPlain
            && (Arguments.lists("echo printf cat grep rg make", name)
                || Launchers.knows(name)
                || Interpreters.knows(name)));
  }
}
