package dev.surety.cli.gate.hook;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.base.TextInput;
import dev.surety.base.UserError;
import dev.surety.cli.Exit;
import dev.surety.cli.Session;
import dev.surety.cli.Terminal;
import dev.surety.cli.verify.TextReport;
import dev.surety.config.Config;
import dev.surety.gate.guard.Act;
import dev.surety.gate.guard.Caller;
import dev.surety.gate.guard.Conversation;
import dev.surety.gate.guard.Guard;
import dev.surety.gate.guard.Payload;
import dev.surety.gate.guard.PrePush;
import dev.surety.gate.guard.Ruling;
import dev.surety.gate.guard.Screen;
import dev.surety.gate.guard.install.AgentHooks;
import dev.surety.git.Repository;
import dev.surety.rules.Finding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/// Answers one call from an agent's CLI or from git. Agents go ahead on any exit status but 2, so
/// no failure leaves this class as anything else.
///
/// @param name `claude`, `codex`, `gemini` or `pre-push`
/// @param override read only when needed, so that a bad file stops no harmless command
public record Hook(
    Session session, String name, boolean observes, Supplier<Optional<Config>> override) {
  static final String PRE_PUSH = "pre-push";

  private static final int INPUT_LIMIT = 8 << 20;

  /// The hook that these arguments start, if they are exactly as `hook install` writes them. It
  /// needs neither the argument parser nor the other commands, which saves most of the start-up.
  public static Optional<Hook> installedAs(Session session, List<String> arguments) {
    boolean observes = arguments.size() == 3 && arguments.getLast().equals("--observe");
    return (observes || arguments.size() == 2)
            && arguments.getFirst().equals("hook")
            && AgentHooks.AGENTS.contains(arguments.get(1))
        ? Optional.of(new Hook(session, arguments.get(1), observes, Optional::empty))
        : Optional.empty();
  }

  public Exit answer() {
    return exit(rule());
  }

  Exit exit(List<Ruling> rulings) {
    return observes || Ruling.allAllow(rulings) ? Exit.OK : Exit.REFUSED;
  }

  /// Rules on the call, and tells standard error of each refusal.
  List<Ruling> rule() {
    var input = "";
    boolean mayMerge = true;
    try {
      var bytes = session.in().readNBytes(INPUT_LIMIT + 1);
      if (bytes.length > INPUT_LIMIT) {
        throw new UserError(
            "The hook's input is larger than the limit of 8 MB", "Split the command.");
      }
      input = TextInput.withoutByteOrderMark(new String(bytes, UTF_8));
      mayMerge = name.equals(PRE_PUSH) || Screen.mayMerge(input);
      if (name.equals(PRE_PUSH)) {
        return judge(guard(session.directory(), new Caller(name, "", false)), PrePush.acts(input));
      }
      var payload = Payload.parse(input);
      boolean isTool = payload.event() == Payload.Event.BEFORE_TOOL;
      mayMerge = isTool && Screen.mayMerge(payload.field("tool_name") + payload.input().values());
      var directory = payload.directory(session.directory());
      if (!isTool) {
        return converse(payload, directory);
      }
      var acts = payload.acts(directory, session.host().home());
      mayMerge = !acts.isEmpty();
      return acts.isEmpty() ? List.of() : judge(guard(directory, Caller.of(name, payload)), acts);
    } catch (IOException | RuntimeException | Error fault) {
      return List.of(onFault(fault, mayMerge));
    }
  }

  private Guard guard(Path directory, Caller caller) {
    return new Guard(
        session.host(),
        directory,
        override.get(),
        caller,
        observes ? Guard.Mode.OBSERVE : Guard.Mode.ENFORCE);
  }

  private List<Ruling> judge(Guard guard, List<Act> acts) {
    var rulings = guard.judge(acts);
    rulings.stream().filter(ruling -> !ruling.allowed()).forEach(this::tell);
    record(guard, rulings);
    return rulings;
  }

  private void record(Guard guard, List<Ruling> rulings) {
    try {
      guard.record(rulings);
    } catch (UserError e) {
      session
          .err()
          .line(Terminal.oneLine("This could not be recorded in the ledger: " + e.getMessage()));
    }
  }

  private List<Ruling> converse(Payload payload, Path directory) {
    if (payload.event() == Payload.Event.OTHER) {
      return List.of();
    }
    Repository repository;
    try {
      repository = Repository.open(session.host(), directory);
    } catch (UserError _) {
      // Agents also work in folders that are in no repository.
      return List.of();
    }
    try (repository) {
      var conversation = new Conversation(repository, name + ":" + payload.field("session_id"));
      if (payload.event() == Payload.Event.START) {
        conversation.begin();
        return List.of();
      }
      var transcript =
          Optional.of(directory.resolve(payload.field("transcript_path")))
              .filter(Files::isRegularFile);
      boolean isSecondTry = payload.field("stop_hook_active").equals("true");
      return isSecondTry
          ? List.of()
          : sendBack(
              conversation.close(payload.closingMessage(), transcript, override.get()),
              guard(directory, Caller.of(name, payload)));
    }
  }

  private List<Ruling> sendBack(List<Finding> findings, Guard guard) {
    if (!findings.isEmpty()) {
      session
          .err()
          .line(
              "Surety compared your closing message with what changed in this conversation. Put these right, or say plainly what you did and why.\n");
      findings.forEach(finding -> TextReport.write(finding, session.err()));
    }
    var rulings =
        findings.stream()
            .map(finding ->
                new Ruling(
                    "stops with the finding " + finding.rule(), false, List.of(finding.message())))
            .toList();
    record(guard, rulings);
    return rulings;
  }

  private Ruling onFault(Throwable fault, boolean mayMerge) {
    var reasons =
        fault instanceof UserError error
            ? List.of(error.getMessage() + ".", error.hint())
            : List.of("Surety failed: " + fault, "Run `surety doctor`, and please report this.");
    var ruling =
        new Ruling(
            mayMerge ? "may merge, and could not be checked" : "could not be checked",
            !mayMerge,
            reasons);
    tell(ruling);
    return ruling;
  }

  private void tell(Ruling ruling) {
    var verdict =
        ruling.allowed()
            ? "Surety let this pass: it "
            : observes ? "Surety would refuse this: it " : "Surety refused this: it ";
    session.err().line(Terminal.oneLine(verdict + ruling.act() + "."));
    ruling.reasons().forEach(reason -> session.err().line("  " + Terminal.oneLine(reason)));
    session.err().flush();
  }
}
