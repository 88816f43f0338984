package dev.surety.ticket;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Host;
import dev.surety.base.Json;
import dev.surety.base.Parallel;
import dev.surety.git.Repository;
import dev.surety.ledger.Actor;
import dev.surety.ledger.Ledger;
import dev.surety.ledger.LedgerRecord;
import dev.surety.store.Store;
import dev.surety.testkit.TestRepository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class CrowdTest {
  private static final int PROCESSES = 16;
  private static final int ROUNDS = 10;

  /// Writes, claims and appends, and prints a line after each call has returned.
  static final class Worker {
    private Worker() {}

    public static void main(String[] arguments) throws IOException {
      var name = arguments[0];
      try (var repository = Repository.open(Host.current(), Path.of("").toAbsolutePath())) {
        Json.write(Map.of());
        System.out.println("waiting");
        var _ = System.in.read();
        for (int round = 0; round < Integer.parseInt(arguments[1]); round++) {
          try (var store = Store.open(repository.stateDirectory())) {
            var board = new Board(repository, store);
            System.out.print("created " + board.create(Fields.titled("Work"), name).id() + "\n");
            board
                .claimNext(board.ready(), name)
                .ifPresent(ticket -> System.out.print("claimed " + ticket.id() + "\n"));
            System.out.print(
                "appended "
                    + new Ledger(repository, store)
                        .append("note", name, Actor.agent(name), Map.of())
                        .id()
                    + "\n");
          }
        }
      }
    }
  }

  @Test
  @Timeout(300)
  void sixteenProcessesSomeKilledLoseNothingAndShareNoTicket(@TempDir Path folder)
      throws IOException, InterruptedException {
    var git = new TestRepository(folder);
    var workers = new ArrayList<Process>();
    var acknowledged = new ArrayList<Future<List<String>>>();
    try {
      for (int i = 0; i < PROCESSES; i++) {
        workers.add(start(git, folder, i));
      }
      for (var worker : workers) {
        assertThat(worker.inputReader().readLine()).isEqualTo("waiting");
      }
      for (int i = 0; i < PROCESSES; i++) {
        var worker = workers.get(i);
        int killAfter = isVictim(i) ? i + 1 : Integer.MAX_VALUE;
        worker.getOutputStream().close();
        acknowledged.add(Parallel.start(() -> linesOf(worker, killAfter)));
      }
      for (int i = 0; i < PROCESSES; i++) {
        assertThat(workers.get(i).waitFor()).isEqualTo(isVictim(i) ? 128 + 9 : 0);
      }
      assertAllKept(git, acknowledged.stream().map(Parallel::result).toList());
    } finally {
      workers.forEach(Process::destroyForcibly);
    }
  }

  private static void assertAllKept(TestRepository git, List<List<String>> acknowledged) {
    try (var repository =
            Repository.open(new Host(git.environment(), Clock.systemUTC()), git.root());
        var store = Store.open(repository.stateDirectory())) {
      var board = new Board(repository, store);
      var ledger = new Ledger(repository, store);
      var claims = new ArrayList<String>();
      for (int i = 0; i < PROCESSES; i++) {
        var name = "worker" + i;
        var records = ledger.find("note", name).stream().map(LedgerRecord::id).toList();
        for (var line : acknowledged.get(i)) {
          var id = line.substring(line.indexOf(' ') + 1);
          if (line.startsWith("claimed")) {
            claims.add(id);
            assertThat(board.require(id).assignee()).isEqualTo(name);
          } else if (line.startsWith("created")) {
            assertThat(board.require(id).fields().text("created_by")).isEqualTo(name);
          } else {
            assertThat(records).contains(id);
          }
        }
      }
      assertThat(claims).doesNotHaveDuplicates().hasSizeGreaterThanOrEqualTo(10 * ROUNDS);
      assertThat(ledger.verify()).isEmpty();
      assertThat(ledger.tips()).hasSize(1);
      assertThat(store.query("PRAGMA integrity_check", row -> row.getString(1)))
          .containsExactly("ok");
    }
  }

  /// A victim never stops by itself, so it is always killed at work.
  private static boolean isVictim(int worker) {
    return worker % 3 == 0;
  }

  private static Process start(TestRepository git, Path folder, int number) throws IOException {
    var builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:-UsePerfData",
            "--enable-native-access=ALL-UNNAMED",
            "-Djava.io.tmpdir=" + Files.createTempDirectory(folder, "worker"),
            "-cp",
            System.getProperty("java.class.path"),
            Worker.class.getName(),
            "worker" + number,
            String.valueOf(isVictim(number) ? 100_000 : ROUNDS));
    builder.environment().clear();
    builder.environment().putAll(git.environment());
    return builder.directory(git.root().toFile()).redirectErrorStream(true).start();
  }

  private static List<String> linesOf(Process worker, int killAfter) throws IOException {
    var lines = new ArrayList<String>();
    for (String line; (line = worker.inputReader().readLine()) != null; ) {
      lines.add(line);
      if (lines.size() == killAfter) {
        worker.toHandle().destroyForcibly();
      }
    }
    return lines;
  }
}
