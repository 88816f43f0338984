package dev.surety.cli.work;

import dev.surety.agent.AgentRunner;
import dev.surety.canary.CanaryResult;
import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Invocation;
import dev.surety.cli.Terminal;
import dev.surety.cli.Usage;
import dev.surety.cli.agent.AgentCommands;
import dev.surety.cli.test.TestCommands;
import dev.surety.patrol.Alert;
import dev.surety.patrol.Patrol;
import dev.surety.patrol.Pause;
import dev.surety.patrol.Pauses;
import dev.surety.work.Roles;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/// `surety patrol`.
final class PatrolCommand implements Command {
  private record Result(List<Alert> alerts, List<CanaryResult> canaries, List<Pause> pauses) {}

  @Override
  public Usage usage() {
    return new Usage(
        "patrol",
        "",
        "Run the detectors once: prose churn, drift, and each canary that is due.",
        "surety patrol",
        TestCommands.UNSANDBOXED);
  }

  @Override
  public Exit run(Invocation call) {
    var config = call.config();
    var patrol = new Patrol(call.repository(), call.store(), Shift.notifier(call));
    var runners = new ArrayList<AgentRunner>();
    Patrol.Round round;
    try {
      round =
          patrol.round(
              new Roles(call.host(), config).canaries(),
              () -> {
                runners.add(AgentCommands.runner(call, config, call.store()));
                return runners.getLast();
              });
    } finally {
      runners.forEach(AgentRunner::close);
    }
    var result =
        new Result(
            round.alerts(),
            round.canaries(),
            new Pauses(call.store(), call.host().clock()).current());
    call.print(
        result,
        out -> {
          for (var canary : result.canaries()) {
            out.line(
                Terminal.oneLine(
                        "Canary of "
                            + canary.agent()
                            + ": "
                            + canary.status().id()
                            + ". "
                            + canary.detail())
                    .strip());
          }
          result.pauses().forEach(pause -> out.line(Terminal.oneLine(pause.describe())));
          out.line(
              result.alerts().isEmpty()
                  ? "No detector fired."
                  : "Fired: "
                      + result.alerts().stream()
                          .map(alert -> alert.event() + " (" + alert.ticket() + ")")
                          .collect(Collectors.joining(", "))
                      + ".");
        });
    return Exit.OK;
  }
}
