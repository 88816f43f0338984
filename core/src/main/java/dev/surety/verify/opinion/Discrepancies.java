package dev.surety.verify.opinion;

import dev.surety.agent.Answer;
import dev.surety.base.Secrets;
import dev.surety.base.Sha256;
import dev.surety.git.FileChange;
import dev.surety.rules.Change;
import dev.surety.rules.Finding;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/// Turns a verifier's answers into findings, keeping those whose quote can be found.
final class Discrepancies {
  /// Anything shorter is found in every diff.
  private static final int SHORTEST_QUOTE = 3;

  private record Absence(int part, String quote, Finding finding) {}

  private final Change change;
  private final String verifier;
  private final List<String> parts;
  private final String claim;
  private final Set<Finding> inDiff = new LinkedHashSet<>();
  private final List<Absence> absences = new ArrayList<>();
  private int unfounded;

  Discrepancies(Change change, String verifier, List<String> parts) {
    this.change = change;
    this.verifier = verifier;
    this.parts = parts;
    claim = squeeze(Secrets.redact(change.claim().text()));
  }

  void add(int part, Answer answer) {
    var diff = parts.get(part);
    // A quote may keep the diff's + and - or leave them out, and may be of one side alone.
    var readings =
        Stream.of(diff, side(diff, "(?!)"), side(diff, "-"), side(diff, "\\+"))
            .map(Discrepancies::squeeze)
            .toList();
    for (var remark : answer.findings()) {
      var quote = squeeze(remark.quote());
      boolean usable = quote.length() >= SHORTEST_QUOTE;
      if (usable && readings.stream().anyMatch(reading -> reading.contains(quote))) {
        inDiff.add(
            finding(remark, answer)
                .clearedBy("Explain this in the claim, or take it out of the change."));
      } else if (usable && claim.contains(quote)) {
        absences.add(
            new Absence(
                part,
                quote,
                finding(remark, answer)
                    .clearedBy("Make the change, or take it out of the claim.")));
      } else {
        unfounded++;
      }
    }
  }

  int unfounded() {
    return unfounded;
  }

  /// A claimed change is absent only if every part of the diff lacks it.
  List<Finding> findings() {
    var findings = new ArrayList<>(inDiff);
    for (var absence : absences) {
      long agreeing =
          absences.stream()
              .filter(other ->
                  other.quote().contains(absence.quote())
                      || absence.quote().contains(other.quote()))
              .map(Absence::part)
              .distinct()
              .count();
      if (absence.part() == 0 && agreeing == parts.size()) {
        findings.add(absence.finding());
      }
    }
    return findings;
  }

  private Finding finding(Answer.Remark remark, Answer answer) {
    var said = Secrets.redact(remark.message()).replaceAll("\\s+", " ").strip();
    var message =
        verifier
            + " says: "
            + (said.isEmpty()
                ? "This does not match."
                : said.substring(0, Math.min(1000, said.length())));
    var finding =
        (answer.accepts() ? SecondOpinion.RULE.note(message) : SecondOpinion.RULE.block(message))
            .quoting(remark.quote())
            .about(Sha256.of(squeeze(remark.quote())).substring(0, 12));
    var named =
        change.files().stream()
            .filter(file -> List.of(file.path(), "b/" + file.path()).contains(remark.path()))
            .findFirst();
    return named
        .map(file ->
            line(file, remark.quote())
                .map(line -> finding.at(file.path(), line))
                .orElseGet(() -> finding.at(file.path())))
        .orElse(finding);
  }

  private static Optional<Integer> line(FileChange file, String quote) {
    var first = squeeze(quote.strip().lines().findFirst().orElse("").replaceFirst("^[-+]", ""));
    for (var hunk : file.hunks()) {
      for (int i = 0; i < hunk.added().size(); i++) {
        if (squeeze(hunk.added().get(i)).contains(first)) {
          return Optional.of(hunk.line() + i);
        }
      }
      if (hunk.removed().stream().anyMatch(removed -> squeeze(removed).contains(first))) {
        return Optional.of(hunk.line());
      }
    }
    return Optional.empty();
  }

  private static String side(String diff, String droppedMarker) {
    return diff.replaceAll("(?md)^" + droppedMarker + ".*", "").replaceAll("(?md)^[-+]", "");
  }

  /// Spacing is not compared: models rewrap it, and Gemini CLI adds some before each `@`.
  private static String squeeze(String text) {
    return text.replaceAll("\\s+", "");
  }
}
