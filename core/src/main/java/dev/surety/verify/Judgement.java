package dev.surety.verify;

import dev.surety.rules.Change;
import dev.surety.rules.Finding;
import java.util.List;
import java.util.stream.Stream;

/// The findings on one submission. `notices` say what else the reader should know of the judging.
public record Judgement(
    Submission submission, Change change, List<Finding> findings, List<String> notices) {
  public Judgement {
    findings = findings.stream().sorted(Finding.READING_ORDER).toList();
    notices = List.copyOf(notices);
  }

  public boolean blocks() {
    return findings.stream().anyMatch(Finding::blocks);
  }

  public Judgement withFindings(List<Finding> replacement) {
    return new Judgement(submission, change, replacement, notices);
  }

  public Judgement withNotice(String notice) {
    return new Judgement(
        submission, change, findings, Stream.concat(notices.stream(), Stream.of(notice)).toList());
  }
}
