package dev.surety.cli.work;

import dev.surety.ab.Contest;
import dev.surety.ab.Contests;
import dev.surety.ab.Memo;
import dev.surety.ab.Referee;
import dev.surety.ab.Staging;
import dev.surety.agent.Agents;
import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Usage;
import dev.surety.cli.test.TestCommands;
import dev.surety.config.WorkSettings;
import dev.surety.work.Dispatcher;
import dev.surety.work.Scheduler;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// `surety ab`.
final class AbCommand implements Command {
  private static final Flag INCUMBENT =
      Flag.value("incumbent", "NAME", "The agent in use today. By default, the builder.");
  private static final Flag CHALLENGER =
      Flag.value("challenger", "NAME", "An agent to set against it. May be repeated.");
  private static final Flag JUDGE =
      Flag.value("judge", "NAME", "The agent that judges pairs, in place of ab.judge.");
  private static final Flag DIMENSION =
      Flag.value(
          "dimension", "NAME", "What to compare, in place of ab.dimensions. May be repeated.");
  private static final Flag NO_LAND =
      Flag.toggle("no-land", "Only compare: land neither side, and leave the tickets open.");

  private record Result(String id, @Nullable Memo memo, List<Scheduler.Stop> held) {}

  @Override
  public Usage usage() {
    return new Usage(
        "ab",
        "[TICKET...]",
        "Compare agents blind on the same tickets. With none, finish or show the last comparison.",
        "surety ab shop-4k2x9a shop-7m1q0c --challenger codex",
        INCUMBENT,
        CHALLENGER,
        JUDGE,
        DIMENSION,
        NO_LAND,
        Shift.PARALLEL,
        TestCommands.UNSANDBOXED);
  }

  @Override
  public Exit run(Invocation call) {
    var contests = new Contests(call.store());
    if (call.operands().isEmpty()
        ? call.has(CHALLENGER) || contests.all().isEmpty()
        : !call.has(CHALLENGER)) {
      throw call.misuse("A comparison takes one or more tickets, and --challenger NAME");
    }
    try (var shift = Shift.open(call)) {
      var site = shift.site();
      var contest = call.operands().isEmpty() ? contests.all().getLast() : stage(call, shift);
      var tickets = new HashSet<>(contest.tickets());
      contests.unfinished().forEach(other -> tickets.addAll(other.tickets()));
      var stops =
          new Scheduler(
                  site,
                  List.of(
                      Dispatcher.finishing(site, shift.crew(), shift.destination(), tickets),
                      new Referee(site, shift.crew())))
              .run(false);
      var memo = contests.memo(contest.id());
      call.print(
          new Result(contest.id(), memo.orElse(null), stops),
          out -> {
            out.line(
                memo.map(found -> found.text() + "\nThe memo is on " + contest.id() + ".")
                    .orElse(
                        "The comparison "
                            + contest.id()
                            + " is not finished. `surety ab` carries on."));
            Shift.write(stops, out);
          });
      return Shift.exit(stops);
    }
  }

  private static Contest stage(Invocation call, Shift shift) {
    var config = shift.site().config();
    var board = shift.site().board();
    var tickets = call.operands().stream().map(board::require).distinct().toList();
    var incumbent =
        call.value(INCUMBENT)
            .map(name -> Agents.resolve(config, name))
            .orElseGet(shift.crew().roles()::builder);
    var challengers =
        call.values(CHALLENGER).stream()
            .distinct()
            .map(name -> Agents.resolve(config, name))
            .toList();
    if (challengers.contains(incumbent)) {
      throw call.misuse(incumbent.name() + " is the incumbent, so it cannot also be a challenger");
    }
    var judge =
        call.value(JUDGE)
            .or(() -> config.get(WorkSettings.JUDGE))
            .map(name -> Agents.resolve(config, name));
    var dimensions =
        call.has(DIMENSION) ? call.values(DIMENSION) : config.get(WorkSettings.DIMENSIONS);
    return new Staging(shift.site(), shift.crew(), incumbent, challengers, judge)
        .stage(
            tickets,
            dimensions.stream().distinct().toList(),
            !call.has(NO_LAND),
            shift.destination());
  }
}
