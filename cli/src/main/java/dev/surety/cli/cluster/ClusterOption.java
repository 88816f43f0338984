package dev.surety.cli.cluster;

import dev.surety.base.TextInput;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cluster.Cluster;
import dev.surety.trial.Plan;
import dev.surety.trial.Progress;
import dev.surety.trial.Trial;
import dev.surety.trial.unit.Workshop;
import java.nio.file.Files;
import java.util.Optional;

/// The options by which `surety trial` goes to a cluster. The launcher adds the cluster's jars only
/// when it sees `--temporal`, so nothing may touch their classes without it.
public final class ClusterOption {
  public static final Flag TEMPORAL =
      Flag.value(
          "temporal", "HOST:PORT", "The Temporal server through which a trial's work is shared.");
  public static final Flag REMOTE =
      Flag.value(
          "remote",
          "REMOTE",
          "With --temporal, the git remote or URL that workers fetch from (default origin).");

  private ClusterOption() {}

  /// Whether the trial goes to a cluster.
  public static boolean isGiven(Invocation call) {
    if (call.has(REMOTE) && !call.has(TEMPORAL)) {
      throw call.misuse("--remote needs --temporal");
    }
    return call.has(TEMPORAL);
  }

  public static Trial hold(
      Invocation call, Workshop workshop, Plan plan, Optional<Integer> jobs, Progress progress) {
    var file = call.configFile();
    var settings = Files.exists(file) ? TextInput.read(file, 1) : "";
    return new Cluster(address(call), call.value(REMOTE), settings, jobs)
        .hold(workshop, call.store(), plan, progress);
  }

  static String address(Invocation call) {
    return call.parsed(
            TEMPORAL,
            "HOST:PORT, such as localhost:7233",
            text ->
                Optional.of(text).filter(t -> t.matches("([\\w.-]+|\\[[\\da-fA-F:]+]):\\d{1,5}")))
        .orElseGet(() -> call.required(TEMPORAL));
  }
}
