package dev.surety.cli.cluster;

import dev.surety.base.UserError;
import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Usage;
import dev.surety.cli.test.TestCommands;
import dev.surety.cluster.Worker;
import dev.surety.sandbox.Sandbox;
import dev.surety.trial.unit.Copies;
import dev.surety.trial.unit.UnitExecutor;
import java.nio.file.Path;
import java.util.List;

/// `surety worker`.
public final class WorkerCommand implements Command {
  private static final Flag JOBS =
      Flag.value("jobs", "N", "How many units to do at once (default: the number of cores).");

  @Override
  public Usage usage() {
    return new Usage(
        "worker",
        "",
        "Lend this machine to the trials on a Temporal server, until interrupted.",
        "surety worker --temporal localhost:7233",
        ClusterOption.TEMPORAL,
        JOBS,
        TestCommands.UNSANDBOXED);
  }

  @Override
  public Exit run(Invocation call) {
    var address = ClusterOption.address(call);
    int slots =
        call.count(JOBS, UnitExecutor.MOST_SLOTS)
            .orElse(Runtime.getRuntime().availableProcessors());
    var sandbox = Sandbox.require(call.host(), call.has(TestCommands.UNSANDBOXED));
    new Worker(call.host(), sandbox, slots, copiesAround(call), call.err()::line).serve(address);
    return Exit.OK;
  }

  /// A worker needs no repository. One that it is started in may well be the one on trial.
  private static List<Path> copiesAround(Invocation call) {
    try {
      return Copies.of(call.repository());
    } catch (UserError _) {
      return List.of();
    }
  }
}
