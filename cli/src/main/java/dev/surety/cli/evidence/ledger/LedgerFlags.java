package dev.surety.cli.evidence.ledger;

import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Style;
import dev.surety.cli.Terminal;
import dev.surety.ledger.Break;
import dev.surety.ledger.Ledger;
import dev.surety.ledger.LedgerRecord;
import dev.surety.ledger.Person;
import java.util.List;
import java.util.Optional;

/// What commands that write to the ledger in a person's name have in common.
public final class LedgerFlags {
  public static final Flag HUMAN =
      Flag.value(
          "human",
          "NAME",
          "The person who does this. To sign, use their name in the allowed signers file.");
  public static final Flag KEY =
      Flag.value("key", "FILE", "Sign with this SSH key. Defaults to $SURETY_SIGNING_KEY.");

  private LedgerFlags() {}

  public static Ledger ledger(Invocation call) {
    return new Ledger(call.repository(), call.store());
  }

  /// For a command that decides: refuses a ledger with a broken chain.
  public static Ledger wholeLedger(Invocation call) {
    var ledger = ledger(call);
    ledger.requireWhole();
    return ledger;
  }

  public static Optional<Person> person(Invocation call) {
    if (call.has(KEY) && !call.has(HUMAN)) {
      throw call.misuse("--key signs for a person, so it needs --human NAME");
    }
    return call.value(HUMAN).map(name -> person(call, name));
  }

  /// Whoever `--human` names, or else git's user.
  public static Person personAtKeyboard(Invocation call) {
    var name =
        call.value(HUMAN)
            .or(() -> call.repository().git().ask("config", "user.email"))
            .or(() -> call.host().variable("GIT_COMMITTER_EMAIL"))
            .or(() -> call.host().variable("USER"))
            .orElseThrow(
                () -> call.misuse("--human NAME is required, since git has no user.email"));
    return person(call, name);
  }

  public static Person person(Invocation call, String name) {
    var key = call.value(KEY).or(() -> call.host().variable("SURETY_SIGNING_KEY"));
    return new Person(name, key.map(call.directory()::resolve));
  }

  /// Prints a new record, and warns when the default branch's signers will not let it count.
  public static void report(Invocation call, LedgerRecord record, String summary) {
    var standing = Base.of(call).signers().standing(record);
    var note = record.actor().isHuman() ? ", " + standing.label() : "";
    call.print(
        record,
        out -> out.line(Terminal.oneLine(summary) + " (record " + record.id() + note + ")"));
    if (!standing.counts()) {
      call.err()
          .write(Style.YELLOW, "warning: ")
          .line(
              "This record does not count. Signers are configured, so repeat it with --key FILE, naming a key that the allowed signers file lists for "
                  + record.actor().name()
                  + ".");
    }
  }

  public static void listSelfAttested(Terminal out, List<String> items) {
    if (!items.isEmpty()) {
      out.write(Style.BOLD, "Self-attested").line("");
      items.forEach(item -> out.line("  " + Terminal.oneLine(item)));
    }
  }

  static Exit reportBreaks(Invocation call, List<Break> breaks) {
    for (var broken : call.wantsJson() ? List.<Break>of() : breaks) {
      call.out().write(Style.RED, "broken: ").line(Terminal.oneLine(broken.message()));
      call.out().line("  " + broken.remedy());
    }
    return breaks.isEmpty() ? Exit.OK : Exit.REFUSED;
  }
}
