package dev.surety.sandbox;

import dev.surety.base.Host;
import dev.surety.base.Scratch;
import dev.surety.process.Program;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/// Ends everything that a program started, where no namespace does so.
///
/// The program gets a process group of its own, and a variable by which those that leave the group
/// are found. A process that leaves the group and also clears its environment escapes.
final class ProcessTree {
  /// The second group watches Surety, whose deadline and clean-up end with it if it is killed.
  private static final String LEADER =
      """
      record=$1 mark=$2; shift 2
      set -m
      "$@" <&0 &
      group=$!
      {
        while kill -0 $PPID; do sleep 1; done
        kill -KILL -- -$group
        for file in $(grep -l "$mark" /proc/[0-9]*/environ); do
          process=${file//[^0-9]/}
          [ "$process" = "$BASHPID" ] || kill -KILL "$process"
        done
      } </dev/null >/dev/null 2>&1 &
      set +m
      echo "$group $!" >"$record"
      disown $!
      wait $group 2>/dev/null; status=$?
      kill -KILL -- -$group 2>/dev/null
      kill -0 $PPID 2>/dev/null && kill -KILL -- -$! 2>/dev/null
      : >"$record"
      exit $status
      """;

  private ProcessTree() {}

  /// Closing the result also deletes `scratch`.
  static Confined track(Host host, Program program, Scratch scratch) {
    var record = scratch.path().resolve("group");
    // A name of its own, so that a Surety run by the program adds a mark and does not replace ours.
    var mark = "SURETY_RUN_" + Long.toHexString(ThreadLocalRandom.current().nextLong());
    var arguments = new ArrayList<String>();
    // A plain sh makes no group without a terminal, so where bash is missing the mark must do.
    host.find("bash")
        .ifPresent(bash ->
            arguments.addAll(
                List.of(bash.toString(), "-c", LEADER, "surety", record.toString(), mark)));
    arguments.addAll(program.arguments());
    var led =
        new Program(
            arguments,
            program.environment(),
            program.directory(),
            program.deadline(),
            program.outputLimit());
    return new Confined(
        led.withVariable(mark, "1"),
        () -> {
          try (scratch) {
            endGroup(host, record);
            endMarked(mark);
          }
        });
  }

  /// The leader ends the group itself, unless it was killed first.
  private static void endGroup(Host host, Path record) {
    var groups = read(record).strip();
    if (groups.matches("[1-9]\\d+ [1-9]\\d+")) {
      Program.of(host, "bash", "-c", "kill -KILL -- -" + groups.replace(" ", " -")).run();
    }
  }

  private static void endMarked(String mark) {
    // A process may fork while we look, so look until none is left.
    for (int round = 0; round < 100; round++) {
      var marked =
          ProcessHandle.allProcesses()
              .filter(process -> read(Path.of("/proc/" + process.pid(), "environ")).contains(mark))
              .toList();
      if (marked.isEmpty()) {
        return;
      }
      marked.forEach(ProcessHandle::destroyForcibly);
    }
  }

  private static String read(Path file) {
    try {
      return Files.readString(file, StandardCharsets.ISO_8859_1);
    } catch (IOException _) {
      return "";
    }
  }
}
