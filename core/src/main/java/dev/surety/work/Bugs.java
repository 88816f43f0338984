package dev.surety.work;

import dev.surety.base.Sha256;
import dev.surety.rules.Finding;
import dev.surety.ticket.Filing;
import dev.surety.ticket.Link;
import dev.surety.ticket.Ticket;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// One bug ticket for each blocking finding on a ticket's attempts.
record Bugs(Site site) {
  /// On a bug in a change that has not landed. Its source's next attempt is what fixes it.
  static final String UNLANDED = "unlanded";

  /// Beyond this, a change is better done again than tracked.
  private static final int MOST_PER_STAGE = 50;

  private record Filed(String finding, String stage, String bug) {}

  /// The blocking findings, in a line each.
  static List<String> reasons(List<Finding> findings) {
    return findings.stream()
        .filter(Finding::blocks)
        .map(finding -> (describe(finding) + " " + finding.remedy()).strip())
        .toList();
  }

  static String describe(Finding finding) {
    return finding.rule()
        + ": "
        + (finding.path() == null ? "" : finding.path() + ": ")
        + finding.message();
  }

  /// The same for one fault in two attempts, wherever its lines have moved.
  static String key(Finding finding) {
    return Sha256.of(
        finding.rule()
            + "\0"
            + finding.path()
            + "\0"
            + (finding.subject().isEmpty() ? finding.message() : finding.subject()));
  }

  /// Files what a stage found, and closes what it found in an earlier attempt and no longer does.
  void record(Attempt attempt, String stage, List<Finding> findings) {
    if (attempt.inContest()) {
      return;
    }
    var found = new LinkedHashMap<String, Finding>();
    findings.stream()
        .filter(Finding::blocks)
        .forEach(finding -> found.putIfAbsent(key(finding), finding));
    site.store()
        .atomically(() -> {
          for (var filed : filed(attempt.ticket())) {
            if (found.remove(filed.finding()) != null) {
              site.board()
                  .find(filed.bug())
                  .filter(Ticket::isClosed)
                  .ifPresent(bug -> site.board().reopen(bug.id()));
              remember(attempt, filed.finding(), stage, filed.bug());
            } else if (filed.stage().equals(stage)) {
              close(filed, "Cleared by attempt " + attempt.number() + " of " + attempt.ticket());
            }
          }
          found.entrySet().stream()
              .limit(MOST_PER_STAGE)
              .forEach(entry ->
                  remember(attempt, entry.getKey(), stage, file(attempt, entry.getValue())));
        });
  }

  void closeAll(String source, String reason) {
    filed(source).forEach(filed -> close(filed, reason));
  }

  /// Closes the bugs of tickets that a person closed between one attempt and the next.
  void sweep() {
    site.store()
        .query(
            """
            SELECT DISTINCT source FROM finding_bugs
              JOIN tickets s ON s.id = source JOIN tickets b ON b.id = bug
            WHERE s.status = 'closed' AND b.status != 'closed'
              AND source NOT IN (SELECT ticket FROM attempts WHERE active)
            """,
            row -> row.getString(1))
        .forEach(source -> closeAll(source, source + " was closed without the change"));
  }

  /// Lets the open bugs be dispatched, since a person has merged the change that has them.
  void release(String source) {
    for (var filed : filed(source)) {
      site.board()
          .find(filed.bug())
          .ifPresent(bug ->
              site.board().update(bug.id(), fields -> Outcomes.unlabelled(fields, UNLANDED)));
    }
    site.store().update("DELETE FROM finding_bugs WHERE source = ?", source);
  }

  private String file(Attempt attempt, Finding finding) {
    var place =
        finding.path() == null
            ? ""
            : finding.path() + (finding.line() == null ? "" : ":" + finding.line());
    var origin =
        "Found in attempt "
            + attempt.number()
            + " of "
            + attempt.ticket()
            + " by "
            + attempt.start().agent()
            + ", on the branch "
            + attempt.branch()
            + ".";
    var description =
        Stream.of(finding.message(), place, finding.evidence(), finding.remedy(), origin)
            .filter(part -> !part.isBlank())
            .collect(Collectors.joining("\n\n"));
    var bug =
        site.board()
            .create(
                Filing.draft("bug", describe(finding), description, UNLANDED, finding.rule())
                    .with("priority", 2),
                Filing.SURETY);
    return site.board()
        .link(new Link(bug.id(), attempt.ticket(), "discovered-from"), Filing.SURETY)
        .id();
  }

  private void remember(Attempt attempt, String finding, String stage, String bug) {
    site.store()
        .update(
            "INSERT OR REPLACE INTO finding_bugs VALUES (?, ?, ?, ?)",
            attempt.ticket(),
            finding,
            stage,
            bug);
  }

  private void close(Filed filed, String reason) {
    site.board().find(filed.bug()).ifPresent(bug -> site.board().close(bug.id(), reason, true));
  }

  private List<Filed> filed(String source) {
    return site.store()
        .query(
            "SELECT finding, stage, bug FROM finding_bugs WHERE source = ?",
            row -> new Filed(row.getString(1), row.getString(2), row.getString(3)),
            source);
  }
}
