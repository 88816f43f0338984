package dev.surety.web.view;

import dev.surety.git.Commit;
import dev.surety.ticket.Ticket;
import dev.surety.web.Sources;
import dev.surety.work.Attempt;
import java.util.List;

/// The changes that can be opened: the scheduler's latest attempts, and the checkout's latest
/// commits.
public record ChangesView(List<Row> attempts, List<Commit> commits) {
  /// An attempt, with its ticket's title.
  public record Row(Attempt attempt, String title) {}

  private static final int ATTEMPTS = 50;
  private static final int COMMITS = 15;

  public static ChangesView of(Sources sources) {
    var attempts = sources.attempts().newest(ATTEMPTS);
    var rows =
        attempts.stream()
            .map(attempt ->
                new Row(
                    attempt,
                    sources
                        .board()
                        .find(attempt.ticket())
                        .map(Ticket::title)
                        .orElse(attempt.ticket())))
            .toList();
    var repository = sources.repository();
    var commits =
        repository
            .findCommit("HEAD")
            .map(head -> repository.commits("--first-parent", "--max-count=" + COMMITS, head.id()));
    return new ChangesView(rows, commits.orElse(List.of()));
  }
}
