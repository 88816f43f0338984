package dev.surety.work;

import dev.surety.agent.Runs;
import dev.surety.config.Config;
import dev.surety.git.Repository;
import dev.surety.patrol.Pause;
import dev.surety.patrol.Pauses;
import dev.surety.sandbox.Shell;
import dev.surety.store.Store;
import dev.surety.ticket.Board;
import dev.surety.ticket.Filing;
import dev.surety.ticket.Filter;
import dev.surety.ticket.Ticket;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/// The state of the work at a glance. Reading it writes nothing.
public record Overview(
    List<Waiting> waiting, List<Runs.Underway> running, List<Pause> pauses, double spentTodayUsd) {
  /// A ticket that only a person can move on, and the command that does.
  ///
  /// @param branch empty, as is `head`, where there is no change
  public record Waiting(
      String ticket,
      String title,
      List<String> reasons,
      String command,
      String branch,
      String head) {}

  public static Overview of(Repository repository, Store store) {
    var clock = repository.host().clock();
    var attempts =
        new Attempts(store)
            .active().stream().collect(Collectors.toMap(Attempt::ticket, attempt -> attempt));
    var waiting =
        new Board(repository, store)
            .list(Filter.NOT_CLOSED.label(List.of(Filing.NEEDS_PERSON))).stream()
                .map(ticket -> waiting(ticket, Optional.ofNullable(attempts.get(ticket.id()))))
                .toList();
    var runs = new Runs(store);
    return new Overview(
        waiting,
        runs.underway(),
        new Pauses(store, clock).current(),
        new Spending(runs, Config.DEFAULTS, clock).today());
  }

  private static Waiting waiting(Ticket ticket, Optional<Attempt> active) {
    return active
        .map(attempt ->
            new Waiting(
                ticket.id(),
                ticket.title(),
                attempt.reasons(),
                command(attempt),
                attempt.branch(),
                attempt.work().head()))
        .orElseGet(() ->
            new Waiting(
                ticket.id(),
                ticket.title(),
                ticket.fields().text("description").lines().limit(1).toList(),
                "surety ticket show " + Shell.quote(ticket.id()),
                "",
                ""));
  }

  static String command(Attempt attempt) {
    var ticket = Shell.quote(attempt.ticket());
    return switch (attempt.state()) {
      case WAITING -> "surety approve " + ticket;
      case UNVOUCHED ->
          "surety ticket evidence "
              + ticket
              + " --commit "
              + attempt.delivery().commit()
              + " --check ID --note TEXT --human NAME";
      case PROPOSED -> "surety gate merge " + attempt.delivery().request();
      default -> "surety ticket reopen " + ticket;
    };
  }
}
