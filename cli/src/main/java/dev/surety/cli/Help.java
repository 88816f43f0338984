package dev.surety.cli;

import dev.surety.base.Spelling;
import dev.surety.base.UserError;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/// What `--help` and `--version` print.
final class Help {
  private Help() {}

  /// Answers a command line that names no whole command.
  static Exit withoutCommand(Session session, List<String> typed, List<String> arguments) {
    if (typed.isEmpty() && arguments.contains("--version")) {
      var version = Help.class.getPackage().getImplementationVersion();
      session.out().line("surety " + Objects.requireNonNullElse(version, "(not packaged)"));
      return Exit.OK;
    }
    boolean helpFirst = !typed.isEmpty() && typed.getFirst().equals("help");
    var words = helpFirst ? typed.subList(1, typed.size()) : typed;
    var usages = Commands.all().stream().map(Command::usage).toList();
    var below =
        usages.stream()
            .filter(usage -> Collections.indexOfSubList(usage.words(), words) == 0)
            .toList();
    if (below.isEmpty()) {
      var name = String.join(" ", words.subList(0, Math.min(2, words.size())));
      var nearest = Spelling.nearest(name, usages.stream().map(Usage::name).toList());
      throw new UserError(
          "There is no command `" + name + "`",
          "Did you mean `surety " + nearest + "`? `surety --help` lists them all.");
    }
    boolean asked = helpFirst || arguments.contains("--help") || arguments.contains("-h");
    var out = asked ? session.out() : session.err();
    if (words.isEmpty()) {
      overview(out);
    } else if (below.size() == 1) {
      describe(below.getFirst(), out);
    } else {
      list(below, out);
    }
    return asked ? Exit.OK : Exit.FAILED;
  }

  static void describe(Usage usage, Terminal out) {
    out.line(usage.summary() + "\n");
    out.write(Style.BOLD, "Usage: ").line(usage.synopsis() + " [OPTION]...\n");
    options(Stream.concat(usage.flags().stream(), Flag.GLOBAL.stream()).toList(), out);
    out.write(Style.BOLD, "\nExample: ").line(usage.example());
  }

  private static void overview(Terminal out) {
    out.line("Surety gets evidence for what coding agents claim.\n");
    out.write(Style.BOLD, "Usage: ").line("surety [-C DIR] [--config FILE] COMMAND [--json]");
    for (var group : Commands.GROUPS) {
      out.write(Style.BOLD, "\n" + group.title()).line("");
      list(group.commands().stream().map(Command::usage).toList(), out);
    }
    out.line("\nExit status: 0 it holds, 1 could not run, 2 refused, 3 needs a person's approval.");
    out.line("`surety COMMAND --help` shows a command's options and an example.");
  }

  private static void list(List<Usage> usages, Terminal out) {
    out.table(usages.stream().map(usage -> List.of("", usage.name(), usage.summary())).toList());
  }

  private static void options(List<Flag> flags, Terminal out) {
    out.table(
        flags.stream().map(flag -> List.of("", flag.synopsis(), flag.description())).toList());
  }
}
