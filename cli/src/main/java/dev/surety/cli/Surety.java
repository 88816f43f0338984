package dev.surety.cli;

import dev.surety.base.Disk;
import dev.surety.base.Secrets;
import dev.surety.base.Spelling;
import dev.surety.base.UserError;
import dev.surety.ledger.Refusal;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.apache.commons.cli.UnrecognizedOptionException;

/// Finds the command that the arguments name, runs it, and turns a failure into an exit status.
public final class Surety {
  private Surety() {}

  public static Exit run(Session session, List<String> arguments) {
    try {
      var exit = dispatch(session, arguments);
      session.out().requireWritten();
      return exit;
    } catch (UserError e) {
      return fail(session, String.valueOf(e.getMessage()), e.hint());
    } catch (UncheckedIOException e) {
      var failure = Disk.failure(e);
      return fail(session, String.valueOf(failure.getMessage()), failure.hint());
    } catch (OutOfMemoryError _) {
      return fail(
          session,
          "Surety ran out of memory",
          "It may use a quarter of the machine's. Give it a smaller job, or more memory.");
    } catch (CancellationException _) {
      return fail(session, "Interrupted", "Run the command again to go on.");
    } catch (RuntimeException | StackOverflowError e) {
      var trace = new StringWriter();
      e.printStackTrace(new PrintWriter(trace));
      session.err().write(Secrets.redact(trace.toString()));
      return fail(session, "Surety has a bug: " + e, "Please report it, with the trace above.");
    } finally {
      session.out().flush();
      session.err().flush();
    }
  }

  private static Exit dispatch(Session session, List<String> arguments) {
    var words = commandWords(arguments);
    var found =
        Commands.all().stream()
            .filter(command -> Collections.indexOfSubList(words, command.usage().words()) == 0)
            .reduce((one, other) ->
                one.usage().name().length() > other.usage().name().length() ? one : other);
    if (found.isEmpty()) {
      return Help.withoutCommand(session, words, arguments);
    }
    var usage = found.get().usage();
    try (var call = new Invocation(session, usage, parse(usage, arguments))) {
      if (call.has(Flag.HELP)) {
        Help.describe(usage, session.out());
        return Exit.OK;
      }
      if (!usage.takes(call.operands().size())) {
        throw call.misuse("Usage: " + usage.synopsis());
      }
      try {
        return found.get().run(call);
      } catch (Refusal refusal) {
        return refuse(call, refusal);
      }
    }
  }

  private static Exit refuse(Invocation call, Refusal refusal) {
    var message = Secrets.redact(String.valueOf(refusal.getMessage()));
    var hint = Secrets.redact(refusal.hint());
    call.print(Map.of("refused", message, "hint", hint), _ -> {});
    call.out().flush();
    call.err().write(Style.RED, "refused: ").line(Terminal.oneLine(message));
    call.err().write(Style.DIM, "hint: ").line(hint);
    return Exit.REFUSED;
  }

  /// The plain words up to the first option that is not global.
  private static List<String> commandWords(List<String> arguments) {
    var words = new ArrayList<String>();
    for (int i = 0; i < arguments.size(); i++) {
      var argument = arguments.get(i);
      if (List.of("-C", "--directory", "--config").contains(argument)) {
        i++;
      } else if (!argument.startsWith("-")) {
        words.add(argument);
      } else if (!words.isEmpty() && !argument.equals("--json")) {
        break;
      }
    }
    return words;
  }

  private static CommandLine parse(Usage usage, List<String> arguments) {
    var flags = Stream.concat(Flag.GLOBAL.stream(), usage.flags().stream()).toList();
    var options = new Options();
    for (var flag : flags) {
      options.addOption(
          new Option(
              flag.letter().isEmpty() ? null : flag.letter(),
              flag.name(),
              !flag.value().isEmpty(),
              null));
    }
    var parser =
        DefaultParser.builder()
            .setAllowPartialMatching(false)
            .setStripLeadingAndTrailingQuotes(false)
            .get();
    try {
      return parser.parse(options, arguments.toArray(String[]::new));
    } catch (UnrecognizedOptionException e) {
      var known = flags.stream().map(flag -> "--" + flag.name()).toList();
      throw new UserError(
          "`surety " + usage.name() + "` has no option " + e.getOption(),
          "Did you mean " + Spelling.nearest(e.getOption(), known) + "?",
          e);
    } catch (ParseException e) {
      throw new UserError(
          String.valueOf(e.getMessage()), "See `surety " + usage.name() + " --help`.", e);
    }
  }

  private static Exit fail(Session session, String message, String hint) {
    session.out().flush();
    session.err().write(Style.RED, "error: ").line(Terminal.oneLine(Secrets.redact(message)));
    session.err().write(Style.DIM, "hint: ").line(Secrets.redact(hint));
    return Exit.FAILED;
  }
}
