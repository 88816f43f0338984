package dev.surety.gate.guard;

import dev.surety.gate.guard.shell.Arguments;
import dev.surety.gate.guard.shell.Call;
import dev.surety.gate.guard.shell.Shell;
import dev.surety.gate.guard.shell.Word;
import java.util.Optional;

/// Surety's own commands that not every agent may run.
final class SuretyCalls {
  private SuretyCalls() {}

  static Optional<Act> read(Shell shell, Call call) {
    var arguments =
        Arguments.of(
            call.arguments(),
            "-C --directory --config -R --repo --head --excuse --reason --ticket --approver --human --key --source -d --description --claim");
    if (arguments.has("-h --help")) {
      return Optional.empty();
    }
    if (arguments.operand(0).equals("gate") && arguments.operand(1).equals("waive")) {
      var request = arguments.operandsFrom(2).stream().findFirst().orElse(Word.literal(""));
      return Optional.of(
          new Act.Waiver(
              shell
                  .workplace()
                  .resolve(arguments.value("-C --directory").map(Word::text).orElse("")),
              request,
              !arguments.values("--approver --human --key").isEmpty()));
    }
    if (arguments.operand(0).equals("gate")
        && (arguments.operand(1).equals("merge") || arguments.has("--post"))
        && arguments.has("--config")) {
      return Optional.of(
          new Act.Refused(
              "merges or posts a decision under settings of its own choice",
              "Leave out --config, so that the base branch's settings judge the request."));
    }
    boolean isComputed =
        arguments.operand(0).contains(Word.UNKNOWN)
            && !arguments.values("--approver --excuse").isEmpty();
    // On a terminal it asks whoever is there. With --json it only explains.
    boolean asks =
        arguments.operand(0).equals("access")
            && arguments.operand(1).equals("approve")
            && !arguments.has("--json");
    if (isComputed
        || asks
        || arguments.operand(0).equals("approve")
        || !arguments.values("--human").isEmpty()) {
      return Optional.of(
          new Act.Refused(
              "records a person's approval, review, click-test or sign-off",
              "Only that person may. Ask them to run this in their own terminal: " + call.typed()));
    }
    return arguments.operand(0).equals("ticket") && arguments.operand(1).equals("signoff")
        ? Optional.of(new Act.SignOff())
        : Optional.empty();
  }
}
