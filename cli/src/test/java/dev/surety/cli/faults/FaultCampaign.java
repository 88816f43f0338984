package dev.surety.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Json;
import dev.surety.base.WholeFile;
import dev.surety.testkit.Tools;
import dev.surety.testkit.Transcript;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/// Runs every command that writes under each fault, through the real launcher, and checks what is
/// left. It mounts file systems, so `bench/faults` starts it in a namespace of its own.
class FaultCampaign {
  private enum Fault {
    KILL,
    KILL_GROUP,
    CLOCK_AHEAD,
    CLOCK_BEHIND,
    FULL_STORE,
    FULL_CACHE,
    READ_ONLY,
    NEWER,
    CORRUPT
  }

  /// A command has had its effect once what `probe` prints matches `shows`.
  private record Scenario(String command, String probe, String shows, boolean runsPrograms) {
    Scenario(String command, String probe, String shows) {
      this(command, probe, shows, false);
    }
  }

  private static final String LEDGER = "ledger export";
  private static final String BOARD = "ticket export";
  private static final String WORKED = "t-false\".*needs-person";
  private static final List<Scenario> SCENARIOS =
      List.of(
          new Scenario("ticket create Fresh", BOARD, "Fresh"),
          new Scenario("ticket update t-a t-b --notes Fresh", BOARD, "(?s)Fresh.*Fresh"),
          new Scenario("ticket comment t-a Fresh", BOARD, "Fresh"),
          new Scenario("ticket label add t-a Fresh", BOARD, "Fresh"),
          new Scenario("ticket dep add t-a t-b", BOARD, "depends_on_id\":\"t-b"),
          new Scenario("ticket ready --claim --actor Fresh", BOARD, "Fresh"),
          new Scenario("ticket close t-a --reason Fresh", BOARD, "Fresh"),
          new Scenario("ticket import ../issues.jsonl", BOARD, "(?s)i-0\".*i-299\""),
          new Scenario("ticket export -o board.jsonl", "cat board.jsonl", "t-spec"),
          new Scenario("ticket attach t-a tax.md", LEDGER, "attachment\",\"subject\":\"t-a"),
          new Scenario(
              "ticket evidence t-spec --check NEG-1 --file ../receipt.png --human Fresh",
              LEDGER,
              "Fresh"),
          new Scenario(
              "ticket evidence t-spec --commit HEAD~1",
              "ticket done t-spec --check --commit HEAD~1",
              "AC-1 +passed",
              true),
          new Scenario(
              "ticket click-test t-spec --deployed HEAD --result pass --human Fresh",
              LEDGER,
              "Fresh"),
          new Scenario("ticket signoff t-spec --human Fresh", LEDGER, "Fresh"),
          new Scenario("ticket done t-spec", BOARD, "t-spec\".*closed_at"),
          new Scenario("spec new fresh.md", "cat fresh.md", "Resource budget"),
          new Scenario(
              "spec review tax.md --role acceptance --verdict block --human Fresh --source mail",
              "cat tax.md",
              "Fresh"),
          new Scenario("ledger sync", "git ls-remote origin", "refs/surety/ledger"),
          new Scenario("approve t-empty --human Fresh", LEDGER, "Fresh"),
          new Scenario(
              "gate waive 1 --excuse EXCUSE --reason why --ticket t-a --approver Fresh",
              LEDGER,
              "Fresh"),
          new Scenario("access approve bot --extend all --human Fresh", LEDGER, "Fresh"),
          new Scenario("access demote bot --reason why --human Fresh", LEDGER, "Fresh"),
          new Scenario(
              "access tailor bot --human Fresh", "cat surety.toml", "tools = \\[\"edit\"]"),
          new Scenario("init --add skill", "cat .claude/skills/surety/SKILL.md", "surety verify"),
          new Scenario("hook install claude pre-push", "cat .git/hooks/pre-push", "<<< surety"),
          new Scenario("clean", "clean --dry-run", "test results +0 "),
          new Scenario("report ../site", "cat ../site/index.html", "</html>"),
          new Scenario("canary --agent maker", "canary --history --json", "\"passed\"", true),
          new Scenario(
              "canary --agent maker --unsandboxed", "canary --history --json", "\"passed\"", true),
          new Scenario("patrol", "canary --history --json", "\"passed\"", true),
          new Scenario(
              "trial --agent maker --form ci", "runs --agent maker --json", "\"trial\":\"", true),
          new Scenario("ab t-a --challenger bot --no-land", BOARD, "Memo: .*NO-GO", true),
          new Scenario("work", BOARD, WORKED, true));

  private static final List<String> USERS_FILES =
      List.of(
          "tax.md",
          "fresh.md",
          "surety.toml",
          "board.jsonl",
          ".claude/skills/surety/SKILL.md",
          ".claude/settings.json",
          ".claude/settings.local.json",
          ".git/hooks/pre-push");

  private final Path scratch = Path.of(System.getProperty("faults.scratch"));
  private final Path world = scratch.resolve("world");
  private final Path store = world.resolve("repo/.git/surety");
  private final Path counter = scratch.resolve("counter");
  private final Map<String, Integer> counts = new TreeMap<>();
  private final List<String> failures = new ArrayList<>();
  private BusyShop shop;
  private List<String> records;
  private List<String> tickets;
  private Map<String, String> filesBefore;

  @Test
  void everyFaultGivesAClearErrorOrIsRecoveredFrom() throws Exception {
    shell(
        "mkdir -p world/repo world/home && mount -t tmpfs -o size=24m tmpfs world/repo && mount -t tmpfs -o size=24m tmpfs world/home");
    try (var opened = new BusyShop(world)) {
      shop = opened;
      prepare();
      int rounds = Integer.getInteger("faults.rounds", 3);
      for (var scenario : SCENARIOS) {
        if (scenario.command().matches(System.getProperty("faults.only", ".*"))) {
          // A seed for each, so that one scenario can be repeated alone.
          attack(
              scenario,
              rounds,
              new Random(Long.getLong("faults.seed", 1) + scenario.command().hashCode()));
        }
      }
    } finally {
      counts.forEach((outcome, count) -> System.out.printf("%5d %s%n", count, outcome));
      shell("umount -l world/repo world/home");
    }
    assertThat(counts).isNotEmpty();
    assertThat(failures).isEmpty();
  }

  private void prepare() throws IOException {
    shop.git.environment().put("JAVA_HOME", System.getProperty("java.home"));
    shop.vouch();
    shop.ticket("t-empty", "echo 'No change is needed.'");
    shop.all("work", "trial --agent bot --form ci", "access approve bot --human lead");
    shell("sqlite3 world/repo/.git/surety/surety.db 'DELETE FROM canaries_due'");
    shop.ticket("t-a", "echo a >a.txt; echo Added a.txt.");
    shop.ticket("t-b", "echo b >b.txt; echo Added b.txt.");
    shop.ticket("t-false", "echo c >other.txt; echo Added c.txt.");
    shop.git
        .write("board.jsonl", "An older export\n")
        .write(".git/hooks/pre-push", "#!/bin/sh\necho mine\n")
        .write(
            "../issues.jsonl",
            IntStream.range(0, 300)
                .mapToObj(i -> "{\"id\":\"i-" + i + "\",\"title\":\"Old\"}\n")
                .collect(Collectors.joining()));
    records = shop.run(LEDGER).check().out().lines().toList();
    tickets =
        Json.tree(shop.run("ticket list --all --json").out())
            .valueStream()
            .map(ticket -> "\"id\":" + ticket.path("id"))
            .toList();
    filesBefore = usersFiles();
    shell("chmod +x world/repo/.git/hooks/pre-push && cp -a world start");
    // The launcher makes its caches once, and that is not what is under test.
    Stream.of("ticket list", "status").forEach(command -> launch(command, "", 0).check());
  }

  private void attack(Scenario scenario, int rounds, Random random) throws Exception {
    restore();
    launch(scenario.command(), "", 0).check();
    long writes =
        ByteBuffer.wrap(Files.readAllBytes(counter)).order(ByteOrder.nativeOrder()).getLong();
    assertThat(hasEffect(scenario)).as("the effect of %s, with no fault", scenario).isTrue();
    var filesAfter = usersFiles();
    for (var fault : Fault.values()) {
      int times =
          switch (fault) {
            case KILL, KILL_GROUP -> scenario.runsPrograms() ? 2 * rounds : rounds;
            case FULL_STORE -> rounds;
            case FULL_CACHE -> scenario.runsPrograms() ? rounds : 0;
            case CLOCK_AHEAD, CLOCK_BEHIND, READ_ONLY, NEWER, CORRUPT -> 1;
          };
      for (int time = 0; time < times; time++) {
        // Little room is where most goes wrong, so the kilobytes are spread by their logarithm.
        long point =
            fault.name().startsWith("FULL")
                ? (long)
                    Math.pow(
                        2,
                        random.nextDouble(
                            1, fault == Fault.FULL_CACHE ? 11 : scenario.runsPrograms() ? 10 : 7.5))
                : random.nextLong(1, writes + 1);
        restore();
        try {
          counts.merge(fault + ": " + round(scenario, fault, point, filesAfter), 1, Integer::sum);
        } catch (AssertionError e) {
          counts.merge(fault + ": WRONG", 1, Integer::sum);
          failures.add(scenario.command() + ", " + fault + " at " + point);
          System.out.println(failures.getLast() + ": " + e.getMessage());
        }
      }
    }
  }

  private String round(Scenario scenario, Fault fault, long point, Map<String, String> filesAfter)
      throws Exception {
    var run = suffer(scenario.command(), fault, point);
    assertThat(run.out() + run.err())
        .doesNotContain("Surety has a bug", "Surety failed", "\tat ", "Exception");
    assertNoOrphan();
    usersFiles()
        .forEach((path, text) ->
            assertThat(text.replaceAll("\\d{4}-\\d\\d-\\d\\d", ""))
                .as(path)
                .isIn(
                    Stream.of(filesBefore, filesAfter)
                        .map(files -> files.get(path).replaceAll("\\d{4}-\\d\\d-\\d\\d", ""))
                        .toList()));
    boolean failed = run.exit() != 0;
    if (failed) {
      assertThat(run.exit() == 137 ? "killed" : run.out() + run.err())
          .containsPattern(
              switch (fault) {
                case KILL, KILL_GROUP -> "^killed$";
                case CLOCK_AHEAD, CLOCK_BEHIND -> "hint: ";
                case FULL_STORE, FULL_CACHE -> "(?i)disk (is|was) full|no space left|make room";
                case READ_ONLY -> "(?i)read-only";
                case NEWER -> "newer Surety";
                case CORRUPT -> "is damaged";
              });
    }
    if (fault == Fault.NEWER || fault == Fault.CORRUPT) {
      assertThat(shop.run("ledger verify").exits(1).err())
          .containsPattern("newer Surety|is damaged");
      return failed ? "clear error" : "did not need that part";
    }
    assertNothingLost();
    // An outage is a pause, which `work` and `trial` report with status 0.
    boolean paused =
        !failed && (run.out() + run.err()).matches("(?s).*(disk was full|No space left).*");
    if (!failed && !paused) {
      assertThat(hasEffect(scenario))
          .as("the effect of a command that succeeded: %s", run)
          .isTrue();
    } else if (scenario.runsPrograms() || !hasEffect(scenario)) {
      Stream.of("maker", "judge", "bot")
          .filter(_ -> paused || fault == Fault.FULL_CACHE)
          .forEach(agent -> shop.run("pause lift " + agent));
      boolean staged =
          scenario.command().startsWith("ab ") && shop.run(BOARD).out().contains("Memo: ");
      // A canary that was cut short is due again in an hour.
      var clock = scenario.command().equals("patrol") ? Fault.CLOCK_AHEAD.name() : "";
      var again = launch(staged ? "ab" : scenario.command(), clock, 0).check();
      assertThat(hasEffect(scenario)).as("the effect of running it again: %s", again).isTrue();
      assertNothingLost();
    }
    if (scenario.runsPrograms()) {
      assertNothingStuck(scenario);
    }
    return run.exit() == 137
        ? "killed, then recovered"
        : failed || paused ? "clear error, then recovered" : "finished";
  }

  private Transcript suffer(String command, Fault fault, long point) throws IOException {
    var disk = fault == Fault.FULL_CACHE ? "world/home" : "world/repo";
    var database = store.resolve("surety.db");
    switch (fault) {
      case FULL_STORE, FULL_CACHE ->
          shell(
              "fallocate -l "
                  + (Files.getFileStore(scratch.resolve(disk)).getUsableSpace() - 1024 * point)
                  + " "
                  + disk
                  + "/ballast");
      case READ_ONLY -> shell("mount --bind -o ro " + store + " " + store);
      case NEWER -> shell("sqlite3 " + database + " 'PRAGMA user_version = 999'");
      case CORRUPT -> {
        var bytes = Files.readAllBytes(database);
        int page = (int) (point * 7 % (bytes.length / 4096)) * 4096;
        Arrays.fill(bytes, page, page + 4096, (byte) 0x55);
        Files.write(database, bytes);
      }
      case KILL, KILL_GROUP, CLOCK_AHEAD, CLOCK_BEHIND -> {}
    }
    try {
      return launch(command, fault.name(), point);
    } finally {
      shell(
          "rm -f " + disk + "/ballast" + (fault == Fault.READ_ONLY ? "; umount -l " + store : ""));
    }
  }

  private Transcript launch(String command, String fault, long point) {
    var words =
        Stream.concat(
            Stream.of("setsid", System.getProperty("faults.surety")),
            Stream.of(command.replace("EXCUSE", shop.excuse).split(" ", -1)));
    WholeFile.write(counter, new byte[Long.BYTES]);
    return shop.git.run(
        Map.of(
            "LD_PRELOAD",
            scratch + "/faults.so",
            "FAULT",
            fault,
            "FAULT_AT",
            String.valueOf(point),
            "FAULT_COUNTER",
            counter.toString()),
        words.toArray(String[]::new));
  }

  private boolean hasEffect(Scenario scenario) {
    var probe = scenario.probe();
    var shown =
        probe.matches("(cat|git) .*")
            ? shop.git.run(Map.of(), probe.split(" ", -1))
            : shop.run(probe);
    return Pattern.compile(scenario.shows()).matcher(shown.out()).find();
  }

  private void assertNothingLost() {
    shop.run("ledger verify").check();
    assertThat(shop.run(LEDGER).out().lines()).containsAll(records);
    var board = shop.run(BOARD).check().out();
    assertThat(board).contains(tickets);
    assertThat(board.lines().filter(line -> line.contains("\"id\":\"i-")).count())
        .as("imported tickets")
        .isIn(0L, 300L);
  }

  private void assertNothingStuck(Scenario scenario) {
    assertThat(shop.run("ticket list --status in_progress --json").out().strip()).isEqualTo("[]");
    assertThat(shop.run("runs --json").out()).doesNotContain("\"outcome\":\"failed\"");
    if (scenario.command().equals("work")) {
      assertThat(shop.git.git("log", "--no-merges", "--format=%s", "main..surety/landed").lines())
          .containsExactlyInAnyOrder("t-a", "t-b");
    }
    if (scenario.command().startsWith("trial")) {
      assertThat(
              Json.tree(launch(scenario.command() + " --json", "", 0).check().out())
                  .at("/agents/0/solved")
                  .asInt())
          .as("tasks solved")
          .isOne();
    }
    assertThat(shop.run("clean").check().out()).doesNotContain("in use");
  }

  /// Whatever Surety starts works in the shop's folder, or names it.
  private void assertNoOrphan() throws InterruptedException {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(30);
    while (true) {
      var left =
          shell(
              "ls -l /proc/[0-9]*/cwd 2>/dev/null | grep \"$PWD/world\" | sed 's|.*/proc/||; s|/.*||' | xargs -r ps -o pid=,args= -p | cut -c1-200");
      if (left.isEmpty() || System.nanoTime() - deadline > 0) {
        assertThat(left).as("processes that outlived Surety").isEmpty();
        return;
      }
      Thread.sleep(200);
    }
  }

  private Map<String, String> usersFiles() {
    return USERS_FILES.stream()
        .collect(
            Collectors.toMap(
                path -> path,
                path ->
                    Files.exists(shop.git.root().resolve(path))
                        ? shop.git.read(path)
                        : "(absent)"));
  }

  /// The store's folder stays, since a copy of it would start a chain of its own.
  private void restore() {
    shell(
        "find world -mindepth 1 ! -path world/home ! -path world/repo ! -path world/repo/.git ! -path world/repo/.git/surety -delete && cp -a start/. world");
  }

  private String shell(String script) {
    return Transcript.of(scratch, Map.of("PATH", Tools.path()), "sh", "-c", script).check().out();
  }
}
