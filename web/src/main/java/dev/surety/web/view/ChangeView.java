package dev.surety.web.view;

import dev.surety.git.Commit;
import dev.surety.git.FileChange;
import dev.surety.git.Repository;
import dev.surety.rules.Family;
import dev.surety.rules.Finding;
import dev.surety.ticket.Ticket;
import dev.surety.verify.Submission;
import dev.surety.web.Sources;
import dev.surety.work.Attempt;
import dev.surety.work.Overview;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// A claim, the diff that it is about, and the findings on the two.
///
/// @param range the revisions, as git and `surety verify` take them; empty when there is no commit
/// @param filesLeftOut how many files did not fit on the page
public record ChangeView(
    String title,
    Optional<Attempt> attempt,
    String range,
    String claim,
    List<Finding> findings,
    List<FileDiff> files,
    int filesLeftOut,
    List<Undoing> undoings) {
  /// An earlier commit that the change takes back, with what each of the two did to one file.
  public record Undoing(Commit commit, FileDiff theirs, FileDiff ours) {}

  private static final int ROWS = 3_000;
  private static final int FILES = 200;
  private static final int UNDOINGS = 10;
  private static final Pattern ATTEMPT = Pattern.compile("(.+)\\.(\\d{1,9})");

  /// `key` is a ticket's id, a dot and the attempt's number. The findings are the stored ones.
  public static Optional<ChangeView> ofAttempt(Sources sources, String key) {
    var parts = ATTEMPT.matcher(key);
    return parts.matches()
        ? sources
            .attempts()
            .find(parts.group(1), Integer.parseInt(parts.group(2)))
            .map(attempt -> of(sources, attempt))
        : Optional.empty();
  }

  /// `key` is a commit's id, or two as `BASE..HEAD`. It is judged now, as `surety verify` would.
  public static Optional<ChangeView> ofCommits(Sources sources, String key) {
    if (!sources.holds(key.split("\\.\\.", 2))) {
      return Optional.empty();
    }
    var submission = Submission.named(sources.repository(), key);
    var judgement = sources.verifier().judge(submission, Optional.empty());
    var change = judgement.change();
    var head = submission.head().orElseThrow();
    var range = submission.base().map(base -> base.shortId() + "..").orElse("") + head.shortId();
    return Optional.of(
        of(
            sources.repository(),
            head.subject(),
            Optional.empty(),
            range,
            change.claim().text(),
            judgement.findings(),
            change.files()));
  }

  /// Those of the rules, the tests and the judges.
  public static List<Finding> findingsOn(Attempt attempt) {
    return Stream.concat(
            attempt.findings().stream(),
            attempt.followUps().stream().flatMap(followUp -> followUp.findings().stream()))
        .distinct()
        .sorted(Finding.READING_ORDER)
        .toList();
  }

  /// What a person must run, if the change waits for one.
  public Optional<String> command(Sources sources) {
    return attempt
        .filter(open -> open.state().isActive())
        .flatMap(open ->
            Overview.of(sources.repository(), sources.store()).waiting().stream()
                .filter(waiting -> waiting.ticket().equals(open.ticket()))
                .map(Overview.Waiting::command)
                .findFirst());
  }

  /// The id on the page of the line that a finding is pinned to, if that line is shown.
  public Optional<String> anchor(Finding finding) {
    return files.stream().anyMatch(file -> file.path().equals(finding.path()))
        ? Optional.of("finding-" + findings.indexOf(finding))
        : Optional.empty();
  }

  private static ChangeView of(Sources sources, Attempt attempt) {
    var repository = sources.repository();
    var head = Optional.of(attempt.work().head()).filter(sources::holds).map(repository::commit);
    var base = attempt.start().base();
    return of(
        repository,
        sources.board().find(attempt.ticket()).map(Ticket::title).orElse(attempt.ticket()),
        Optional.of(attempt),
        head.map(commit -> Commit.abbreviate(base) + ".." + commit.shortId()).orElse(""),
        attempt.work().claim(),
        findingsOn(attempt),
        head.map(commit -> repository.diff(repository.tree(base), repository.tree(commit)))
            .orElse(List.of()));
  }

  private static ChangeView of(
      Repository repository,
      String title,
      Optional<Attempt> attempt,
      String range,
      String claim,
      List<Finding> findings,
      List<FileChange> changes) {
    var byPath =
        findings.stream()
            .collect(Collectors.groupingBy(finding -> Objects.toString(finding.path(), "")));
    // Files with findings come first, so that a long change cannot push one off the page.
    var ordered =
        changes.stream()
            .sorted(Comparator.comparing(file -> !byPath.containsKey(file.path())))
            .toList();
    var files = new ArrayList<FileDiff>();
    int rows = 0;
    while (files.size() < Math.min(FILES, ordered.size()) && rows < ROWS) {
      var file = ordered.get(files.size());
      files.add(FileDiff.of(file, byPath.getOrDefault(file.path(), List.of())));
      rows += files.getLast().rows().size();
    }
    var undoings =
        findings.stream()
            .filter(finding -> finding.family() == Family.REVERT)
            .flatMap(finding -> undoing(repository, finding, changes).stream())
            .limit(UNDOINGS)
            .toList();
    return new ChangeView(
        title, attempt, range, claim, findings, files, changes.size() - files.size(), undoings);
  }

  private static Optional<Undoing> undoing(
      Repository repository, Finding finding, List<FileChange> changes) {
    var ours = changes.stream().filter(file -> file.path().equals(finding.path())).findFirst();
    var undone = repository.findCommit(finding.subject());
    if (ours.isEmpty() || undone.isEmpty()) {
      return Optional.empty();
    }
    var commit = undone.get();
    var before =
        commit.parents().stream()
            .findFirst()
            .flatMap(repository::findCommit)
            .map(repository::tree)
            .orElseGet(repository::emptyTree);
    var paths = List.of(ours.get().path(), ours.get().oldPath());
    // A file that was renamed in between matches by neither path.
    return repository.diff(before, repository.tree(commit)).stream()
        .min(Comparator.comparing(file -> !paths.contains(file.path())))
        .map(theirs ->
            new Undoing(
                commit,
                FileDiff.of(theirs, List.of()),
                FileDiff.of(ours.get(), List.of(finding)).passageOf(finding)));
  }
}
