package dev.surety.cli.gate;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.surety.base.UserError;
import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Terminal;
import dev.surety.cli.Usage;
import dev.surety.forge.ForgeKind;
import dev.surety.forge.MergeMethod;
import dev.surety.gate.Decision;
import dev.surety.gate.Merge;
import dev.surety.git.Commit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// `surety gate merge`.
final class MergeCommand implements Command {
  private static final Flag METHOD =
      Flag.value(
          "method", "NAME", "merge, squash or rebase. By default, what the forge would choose.");

  /// `merge` is null when the gate refused.
  record Result(@JsonUnwrapped Decision decision, boolean merged, @Nullable Merge merge) {}

  @Override
  public Usage usage() {
    return new Usage(
        "gate merge",
        "PR",
        "Check a request, then merge it at the verified head.",
        "surety gate merge 7 --wait",
        METHOD,
        Deciding.WAIT,
        Deciding.TIMEOUT,
        Deciding.HEAD,
        Deciding.POST,
        NamedRequest.REPO);
  }

  @Override
  public Exit run(Invocation call) {
    var chosen =
        call.choice(METHOD, List.of("merge", "squash", "rebase"))
            .map(name -> MergeMethod.valueOf(name.toUpperCase(Locale.ROOT)));
    var deciding = new Deciding(call);
    var gate = deciding.gate();
    if (chosen.equals(Optional.of(MergeMethod.REBASE))
        && gate.forge().project().kind() == ForgeKind.GITLAB) {
      throw new UserError(
          "On GitLab the project's settings decide whether a merge rebases",
          "Pass --method merge or --method squash.");
    }
    var decision = gate.admit(deciding.decide());
    if (!decision.allows() || !deciding.posts(decision)) {
      deciding.postIfAsked(decision);
    }
    if (!decision.allows()) {
      call.print(new Result(decision, false, null), out -> DecisionText.write(decision, out));
      return Deciding.exit(decision);
    }
    var merge =
        Merge.perform(
            gate,
            decision,
            chosen.filter(_ -> decision.method() != MergeMethod.QUEUE).orElse(decision.method()),
            deciding.posts(decision));
    call.print(
        new Result(decision, merge.state() == Merge.State.MERGED, merge),
        out -> write(decision, merge, out));
    Deciding.share(call, gate, decision);
    return switch (merge.state()) {
      case MERGED, QUEUED -> Exit.OK;
      case REFUSED -> Exit.REFUSED;
      case UNCONFIRMED ->
          throw new UserError(
              "The merge could not be confirmed: " + merge.detail(),
              "Look at " + decision.url() + " before trying again.");
    };
  }

  private static void write(Decision decision, Merge merge, Terminal out) {
    DecisionText.writeReasons(decision, out);
    var request = DecisionText.name(decision) + " at " + Commit.abbreviate(decision.head());
    var spent = decision.waivers().isEmpty() ? "" : " The waiver is used up.";
    out.line(
        Terminal.oneLine(
            switch (merge.state()) {
              case MERGED ->
                  "Merged "
                      + request
                      + (merge.commit().isEmpty()
                          ? ""
                          : ", as " + Commit.abbreviate(merge.commit()))
                      + ".";
              case QUEUED -> "Not merged yet: " + request + " has joined the merge queue.";
              case REFUSED ->
                  "The gate allowed "
                      + request
                      + ", but "
                      + merge.detail().replaceFirst("\\.$", "")
                      + ". See "
                      + decision.url()
                      + "."
                      + spent;
              case UNCONFIRMED -> "Asked to merge " + request + "." + spent;
            }));
  }
}
