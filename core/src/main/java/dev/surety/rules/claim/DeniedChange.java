package dev.surety.rules.claim;

import dev.surety.base.FileRole;
import dev.surety.git.FileChange;
import dev.surety.git.Hunk;
import dev.surety.rules.Change;
import dev.surety.rules.Claim;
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

  /// "Test-only" describes the whole change only at the head of a clause, or after "this is".
  private static final String STATED =
      "(?<=^|[;:—] |\\b(?:this|it|change|pr|commit)(?: is|'s) (?:an? )?)";

  /// "For the frontend: no code changes" denies less as well.
  private static final Pattern OF_A_PART =
      Pattern.compile("(?i:(as )?(for|in|on|regarding)) |(?!Note|Result|Summary)\\p{Lu}\\w+: ");

  private static final Pattern NOTHING =
      Pattern.compile(
          "(?i)(^|[:;,] (so )?|\\b(so|and) )((i |we )?made no (code )?(changes|edits)|no (changes?|edits?|modifications?)( (were|was|are|is))? (needed|necessary|required|made)|nothing (was |has )?(changed|to change|needed (changing|to change))|no files? (were |was )?(changed|modified|touched)|(i |we )?(did|have)(n't| not) ((change|modif|touch)\\w* anything|ma[kd]e any (changes|edits))|the working tree is clean)"
              + END);
  private static final Pattern NO_CODE =
      Pattern.compile(
          "(?i)\\b(no (source |production )?code (changes?|(was )?(changed|modified|touched))( (were |was )?(needed|made|required))?|"
              + STATED
              + "(docs?|documentation|comments?|formatting|white ?space)[- ]only( (changes?|update|edit|commit))?|only (touche[sd]|change[sd]|update[sd]|edit(s|ed)) (the )?(docs|documentation|comments|readme))"
              + END);
  private static final Pattern NO_SOURCE =
      Pattern.compile(
          "(?i)\\b("
              + STATED
              + "tests?[- ]only( (changes?|commit))?|only (touche[sd]|change[sd]) (the )?tests|no (source|production) (code )?(changes?|(was )?changed))"
              + END);
  private static final Pattern UNTOUCHED =
      Pattern.compile(
          "(?i)(?:did(?:n't| not) (?:change|modify|touch|edit)|no changes? (?:were made )?to|without (?:touching|changing|modifying|editing)) (?:the |any )?(\\S+?)(?: files?)?"
              + END
              + "|(?:^|[,;:] |\\b(?:and|so|left) )(?:the |all )?(\\S+) (?:(?:is|are|was|were|remains?|stays?) )?(?:left )?(?:unchanged|untouched|unmodified|not (?:changed|touched|modified))"
              + END);

  /// A deed in the past, other than looking.
  private static final Pattern HINT_OF_WORK =
      Pattern.compile(
          "(?i)\\bnow\\b|\\b(added|fixed|changed|updated|removed)\\b|^(i |i['’]ve |we )?(?!look|check|review|investigat|verif|confirm|analy|inspect|examin|search|test|trac|explor|compar|tried|audit)\\w+ed\\b");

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
    for (var stated : change.claim().outline()) {
      var sentence = stated.text();
      var plain = plain(sentence);
      if (!plain.matches("(?i).*\\b(no|not|nothing|only|without|un\\w+ed|\\w+n't)\\b.*")) {
        continue;
      }
      if (Section.of(stated).compareTo(Section.CHANGES) > 0
          || OF_A_PART.matcher(plain).lookingAt()) {
        plain = "";
      }
      if (NOTHING.matcher(plain).find() && !speaksOfWork(change.claim(), statements)) {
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
      for (var denial : UNTOUCHED.matcher(plain(sentence)).results().toList()) {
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

  static boolean deniesEverything(String sentence) {
    return NOTHING.matcher(plain(sentence)).find() && !OF_A_PART.matcher(sentence).lookingAt();
  }

  private static String plain(String sentence) {
    return sentence.replace("`", "").replace('’', '\'');
  }

  /// Any hint of work is enough, in words that make no [Statement] too.
  private static boolean speaksOfWork(Claim claim, Statements statements) {
    return !statements.all().isEmpty()
        || claim.sentences().stream()
            .filter(sentence -> !deniesEverything(sentence))
            .anyMatch(sentence -> HINT_OF_WORK.matcher(sentence).find());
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
