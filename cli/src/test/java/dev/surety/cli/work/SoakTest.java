package dev.surety.cli.work;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Host;
import dev.surety.base.Parallel;
import dev.surety.cli.Cli;
import dev.surety.process.Program;
import dev.surety.testkit.Patience;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// A small version of `bench/work-soak`.
class SoakTest {
  @TempDir Path folder;

  @Test
  void twoSchedulersAfterAKillLandEveryTicketOnceAndLeaveNoOrphan() throws InterruptedException {
    var team = new Team(folder, "attempts = 9\noutage_pause = \"1s\"");
    var seconds = "9" + ThreadLocalRandom.current().nextInt(100_000, 999_999);
    var stalled =
        team.ticket(
            "Add stalled",
            "do: test -f "
                + folder.resolve("agents/go")
                + " || sleep "
                + seconds
                + "\n"
                + Team.adds("stalled"));
    var host = new Host(team.repository.environment(), Clock.systemUTC());
    Supplier<Optional<ProcessHandle>> sleeper =
        () ->
            ProcessHandle.allProcesses()
                .filter(
                    process -> process.info().commandLine().orElse("").endsWith("sleep " + seconds))
                .findFirst();
    try (var watcher =
        Program.of(host, Cli.asProcess())
            .with(List.of("work", "--watch"))
            .in(team.repository.root())
            .withDeadline(Duration.ofMinutes(5))
            .start()) {
      Patience.until("the builder is at work", () -> sleeper.get().isPresent());
      var late = team.adding("late");
      Patience.until("the late ticket is taken", () -> !team.attempts(late).isEmpty());
      watcher.handle().destroyForcibly();
      Patience.until(
          "both have ended", () -> sleeper.get().isEmpty() && !watcher.handle().isAlive());
    }
    team.repository.write("../agents/go", "");
    for (var word : List.of("tax", "fee", "tip")) {
      team.ticket("Add " + word, "do: echo " + word + " >> shop.txt; echo 'Edited shop.txt.'");
    }
    var limited =
        team.ticket(
            "Add limited",
            "do: test -f "
                + folder.resolve("agents/lifted")
                + " || exit 69\n"
                + Team.adds("limited"));

    var schedulers = List.of(Parallel.start(team::work), Parallel.start(team::work));
    Patience.until("the outage is seen", () -> team.states(limited).contains("interrupted"));
    team.repository.write("../agents/lifted", "");
    schedulers.forEach(Parallel::result);

    assertThat(team.landed())
        .containsExactlyInAnyOrder(
            "Add stalled", "Add late", "Add tax", "Add fee", "Add tip", "Add limited");
    assertThat(team.states(stalled)).containsExactly("interrupted", "landed");
    assertThat(team.attempts(stalled).getLast().start().tries()).isOne();
    assertThat(team.json("ticket", "list")).isEmpty();
    assertThat(host.cache().resolve("runs").toFile().list()).isEmpty();
    team.surety("ledger", "verify").check();
  }
}
