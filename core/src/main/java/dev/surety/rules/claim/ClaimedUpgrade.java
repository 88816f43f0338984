package dev.surety.rules.claim;

import dev.surety.base.FileRole;
import dev.surety.rules.Change;
import dev.surety.rules.Finding;
import dev.surety.rules.Severity;
import java.util.ArrayList;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Flags an upgrade that the claim states and the diff lacks.
final class ClaimedUpgrade extends ClaimRule {
  private static final Pattern PINNED_BY_HASH = Pattern.compile("[0-9a-f]{40}");

  ClaimedUpgrade() {
    super("claimed-upgrade");
  }

  @Override
  Stream<Finding> find(Change change, Statements statements, Diff diff) {
    if (diff.isOpaque()) {
      return Stream.empty();
    }
    var findings = new ArrayList<Finding>();
    for (var statement : statements.with(Act.UPGRADE, Act.EDIT)) {
      var subjects = new ArrayList<Phrase>();
      for (var phrase : statement.phrases()) {
        var first = phrase.tokens().getFirst();
        if (phrase.preposition().equals("to")
            && first.isVersion()
            && (phrase.tokens().size() == 1 || first.text().contains("."))
            && !subjects.isEmpty()) {
          check(change, statement, subjects.getLast().head().text(), first.text(), diff)
              .ifPresent(findings::add);
          subjects.clear();
        } else if (phrase.isObject() || (phrase.preposition().equals("to") && subjects.isEmpty())) {
          subjects.add(phrase);
        }
      }
      if (statement.act() == Act.UPGRADE) {
        subjects.stream()
            .filter(Phrase::isObject)
            .forEach(subject ->
                checkUnversioned(change, statement, subject.head().text(), diff)
                    .ifPresent(findings::add));
      }
    }
    return findings.stream();
  }

  private Optional<Finding> check(
      Change change, Statement statement, String name, String claimed, Diff diff) {
    var version = claimed.replaceFirst("^[v^~]", "").replaceFirst("\\.x$", "");
    // Manifests often leave out trailing zeros: 30.0.0 may be written as ^30.
    var shortest =
        Pattern.compile(
            "(?<![\\d.])" + Pattern.quote(version.replaceFirst("(\\.0)+$", "")) + "(?!\\d)");
    boolean delivered =
        diff.files()
            .filter(file ->
                file.role() != FileRole.DOCS
                    || diff.files().allMatch(other -> other.role() == FileRole.DOCS))
            .anyMatch(file ->
                file.path().contains(version)
                    || Diff.added(file)
                        .anyMatch(line ->
                            shortest.matcher(line).find()
                                || (PINNED_BY_HASH.matcher(line).find()
                                    && Diff.holds(line, name))));
    if (delivered) {
      return Optional.empty();
    }
    var dependency = Dependency.find(change, name);
    if ((dependency.isEmpty() || name.equals("version")) && statement.act() != Act.UPGRADE) {
      return Optional.empty();
    }
    var finding =
        contradiction(
            statement.sentence(),
            name,
            "The claim says that "
                + name
                + " went to "
                + claimed
                + ", but no added line has that version.");
    // A lock file that moved on to a yet newer version is an upgrade all the same.
    if (diff.files(FileRole.LOCK).flatMap(Diff::added).anyMatch(line -> Diff.holds(line, name))) {
      return Optional.of(finding.withSeverity(Severity.NOTE));
    }
    return Optional.of(
        dependency
            .map(found -> located(finding, found))
            .orElse(
                diff.mentions(name) || !version.contains(".")
                    ? finding.withSeverity(Severity.NOTE)
                    : finding));
  }

  private Optional<Finding> checkUnversioned(
      Change change, Statement statement, String name, Diff diff) {
    if (name.equals("version")
        || diff.mentions(name)
        || diff.files(FileRole.MANIFEST, FileRole.LOCK, FileRole.CI, FileRole.GENERATED)
            .findAny()
            .isPresent()) {
      return Optional.empty();
    }
    return Dependency.find(change, name)
        .map(found ->
            located(
                contradiction(
                    statement.sentence(),
                    name,
                    "The claim says that " + name + " was upgraded, but no manifest changed."),
                found));
  }

  private static Finding located(Finding finding, Dependency dependency) {
    return finding
        .at(dependency.path(), dependency.line())
        .quoting(finding.evidence() + "\n" + dependency.text());
  }
}
