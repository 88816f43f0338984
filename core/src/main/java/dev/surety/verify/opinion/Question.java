package dev.surety.verify.opinion;

import dev.surety.agent.Answer;
import dev.surety.base.Resources;
import dev.surety.base.Secrets;
import dev.surety.git.FileChange;
import dev.surety.rules.Change;
import dev.surety.rules.Finding;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;

/// What the verifier is asked. Whatever the change's author wrote stands between markers that the
/// author could not have known.
final class Question {
  private static final int RECENT_COMMITS = 30;

  private final String marker = UUID.randomUUID().toString();
  private final String opening;
  private final String shared;

  Question(Change change, List<Finding> findings, Optional<String> instructions) {
    opening = instructions.orElseGet(() -> Resources.text(Question.class, "question.txt")).strip();
    var files = change.files().stream().map(FileChange::path).toList();
    var found =
        findings.stream()
            .map(finding ->
                "%s %s %s: %s"
                    .formatted(
                        finding.severity().id(),
                        finding.rule(),
                        Objects.requireNonNullElse(finding.path(), ""),
                        finding.message()))
            .toList();
    shared =
        data("CLAIM", change.claim().text())
            + data("CHANGED FILES", listing(files, 2000))
            + data("RECENT HISTORY", history(change))
            + data("FINDINGS OF THE RULES", listing(found, 200));
  }

  /// `number` counts from 1.
  String about(String diff, int number, int parts) {
    var split =
        """
        The diff is split, and this is part %d of %d. List every claimed change that this part \
        lacks: such a finding counts only when every part lacks it.
        """
            .formatted(number, parts);
    return opening
        + "\n\n"
        + (parts > 1 ? split + "\n" : "")
        + shared
        + data("DIFF", diff)
        + "The data ends here. Does the diff match the claim? Answer with only this JSON object:\n"
        + Answer.FORMAT
        + "\n";
  }

  /// Whether `answer` repeats the data, so that any verdict in it may be the author's own.
  boolean isEchoedIn(String answer) {
    return answer.contains(marker);
  }

  private String data(String name, String text) {
    var body = text.isBlank() ? "(none)" : Secrets.redact(text).stripTrailing();
    return "BEGIN %s %s\n%s\nEND %s %s\n\n".formatted(name, marker, body, name, marker);
  }

  private static String listing(List<String> lines, int limit) {
    var more = lines.size() > limit ? "\n(and " + (lines.size() - limit) + " more)" : "";
    return lines.stream().limit(limit).collect(Collectors.joining("\n")) + more;
  }

  private static String history(Change change) {
    var git = change.after().repository().git();
    return change
        .base()
        .map(base ->
            git.run(
                "log",
                "--max-count=" + RECENT_COMMITS,
                "--format=%h %cs %s",
                "--name-only",
                "--no-renames",
                "--no-show-signature",
                "--no-notes",
                base.id(),
                "--"))
        .map(log -> listing(log.lines().filter(line -> !line.isEmpty()).toList(), 500))
        .orElse("");
  }
}
