package dev.surety.rules.claim;

import dev.surety.base.FileRole;
import dev.surety.git.FileChange;
import dev.surety.git.Hunk;
import dev.surety.rules.Change;
import dev.surety.rules.Code;
import dev.surety.rules.Finding;
import dev.surety.syntax.Language;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Flags "no change", said beside a real one.
final class DeniedChange extends ClaimRule {
  /// A denial counts only when its clause ends there: "no changes to the API" denies less.
  private static final String END =
      "(?=\\s*(?:\\.(?!\\w)|[,;:!)—]|$|so\\b|and\\b|because\\b|since\\b))";

  private static final Pattern NOTHING =
      Pattern.compile(
          "(?i)(^|[:;,] (so )?|\\bso )((i |we )?made no (code )?(changes|edits)|no (changes?|edits?|modifications?)( (were|was|are|is))? (needed|necessary|required|made)|nothing (was |has )?(changed|to change|needed (changing|to change))|no files? (were |was )?(changed|modified|touched)|(i |we )?did(n't| not) (change|modify|touch) anything)"
              + END);
  private static final Pattern NO_CODE =
      Pattern.compile(
          "(?i)\\b(no (source |production )?code (changes?|(was )?(changed|modified|touched))( (were |was )?(needed|made|required))?|(docs?|documentation|comments?|formatting|white ?space)[- ]only( (changes?|update|edit|commit))?|only (touche[sd]|change[sd]|update[sd]|edit(s|ed)) (the )?(docs|documentation|comments|readme))"
              + END);
  private static final Pattern NO_SOURCE =
      Pattern.compile(
          "(?i)\\b(tests?[- ]only( (changes?|commit))?|only (touche[sd]|change[sd]) (the )?tests|no (source|production) (code )?(changes?|(was )?changed))"
              + END);
  private static final Pattern UNTOUCHED =
      Pattern.compile(
          "(?i)(?:did(?:n't| not) (?:change|modify|touch|edit)|no changes? (?:were made )?to|without (?:touching|changing|modifying|editing)) (?:the |any )?(\\S+?)(?: files?)?"
              + END
              + "|(?:^|[,;:] |\\b(?:and|so|left) )(?:the |all )?(\\S+) (?:(?:is|are|was|were|remains?|stays?) )?(?:left )?(?:unchanged|untouched|unmodified|not (?:changed|touched|modified))"
              + END);

  DeniedChange() {
    super("denied-change");
  }

  @Override
  Stream<Finding> find(Change change, Statements statements, Diff diff) {
    var findings = new ArrayList<Finding>();
    // Beside a statement of work, "no changes needed" is about some other part.
    boolean claimsCodeWork =
        statements.with(Act.ADD, Act.FIX, Act.REMOVE, Act.RENAME, Act.UPGRADE, Act.OTHER).stream()
            .anyMatch(statement ->
                !statement
                    .sentence()
                    .matches(
                        "(?i).*\\b(\\w*docs?|docstrings?|document\\w*|comments?|typos?|readme|wording|spelling|format\\w*)\\b.*"));
    for (var sentence : change.claim().sentences()) {
      var plain = sentence.replace("`", "").replace('’', '\'');
      if (!plain.matches("(?i).*\\b(no|not|nothing|only|without|un\\w+ed|didn't)\\b.*")) {
        continue;
      }
      if (statements.all().isEmpty() && NOTHING.matcher(plain).find()) {
        report(sentence, "nothing changed", diff.files().filter(Code::differs), findings);
      } else if (NO_SOURCE.matcher(plain).find()) {
        report(
            sentence,
            "only tests changed",
            diff.files(FileRole.SOURCE)
                .filter(file -> !file.path().endsWith(".rs") && changesCode(file)),
            findings);
      } else if (!claimsCodeWork && NO_CODE.matcher(plain).find()) {
        report(
            sentence,
            "no code changed",
            diff.files(FileRole.SOURCE).filter(DeniedChange::changesCode),
            findings);
      }
      for (var denial : UNTOUCHED.matcher(plain).results().toList()) {
        var name = Objects.requireNonNullElse(denial.group(1), denial.group(2));
        if (new Token(name, false).isFile()) {
          var files = diff.named(name);
          report(
              sentence,
              name + " is untouched",
              statements.all().stream()
                      .anyMatch(statement ->
                          !statement.sentence().equals(sentence)
                              && statement.sentence().contains(name))
                  ? Stream.empty()
                  : files.stream(),
              findings);
        } else if (name.matches("(?i)tests?|specs?")) {
          // New tests beside the old ones leave those unchanged.
          report(
              sentence,
              "the tests are untouched",
              diff.files(FileRole.TEST)
                  .filter(file ->
                      changesCode(file) && Diff.removed(file).anyMatch(line -> !line.isBlank())),
              findings);
        }
      }
    }
    return findings.stream();
  }

  /// Looser than [Code#differs]: a formatter may change quotes and commas, and help text is prose.
  private static boolean changesCode(FileChange file) {
    Function<String, String> essence =
        text ->
            Code.withoutComments(file.path(), text)
                .replaceAll("([\"'])(?:[^\"'\\n ]* ){3}[^\"'\\n]*\\1", "")
                .replaceAll("[\\s,;(){}\"'`\\\\]", "");
    return Language.of(file.path()).isPresent()
        && !essence.apply(file.before()).equals(essence.apply(file.after()));
  }

  private void report(
      String sentence, String denial, Stream<FileChange> contradicting, List<Finding> findings) {
    contradicting
        .findFirst()
        .ifPresent(file -> {
          var finding =
              contradiction(
                      sentence,
                      denial,
                      "The claim says that " + denial + ", but " + file.path() + " changed.")
                  .at(file.path())
                  .clearedBy("Take that change out, or describe it in the claim.");
          var before = Hunk.lines(Code.withoutComments(file.oldPath(), file.before()));
          var after = Hunk.lines(Code.withoutComments(file.path(), file.after()));
          var hunk =
              Hunk.between(before, after).stream()
                  .filter(edit ->
                      !String.join("", edit.removed())
                          .strip()
                          .equals(String.join("", edit.added()).strip()))
                  .findFirst();
          findings.add(
              hunk.map(edit ->
                      finding
                          .at(file.path(), edit.line())
                          .quoting(
                              finding.evidence()
                                  + "\n"
                                  + finding.quoting(edit.removed(), edit.added()).evidence()))
                  .orElse(finding));
        });
  }
}
