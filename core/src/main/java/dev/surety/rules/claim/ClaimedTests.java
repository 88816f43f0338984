package dev.surety.rules.claim;

import dev.surety.base.FileRole;
import dev.surety.git.FileChange;
import dev.surety.git.Hunk;
import dev.surety.rules.Change;
import dev.surety.rules.Code;
import dev.surety.rules.Finding;
import dev.surety.syntax.Language;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Flags tests that the claim says were written, where no test changed.
final class ClaimedTests extends ClaimRule {
  private static final Pattern TESTS =
      Pattern.compile(
          "(?i)(^|.* )(tests?|specs|(a|an|new|unit|regression) spec|test (cases?|coverage|suite))( too)?");
  private static final Pattern STATED =
      Pattern.compile(
          "(?i)(,|\\bcomes) (along |together )?with (an? |new |unit |regression |full )*(tests?|specs?)( for \\w+)?\\W*$|^(new |unit |regression )*tests? (added|included|written)\\b|\\bcovered by (a |two |three )?new (\\w+ )?(tests?|specs?)\\b|\\b(along|together) with (an? )?new (unit |regression )?(tests?|specs?)\\b(?! [a-z]+er)|\\bcovered by the new (?-i:test_|Test[A-Z])|^includes (an? |new |unit |regression )*tests?\\b");
  private static final Pattern INLINE_TEST =
      Pattern.compile(
          "#\\[(\\w+::)?(rs)?test|\\bassert\\w*!|>>> |@Test\\b|\\b(it|test|describe)\\(|\\bdef test_|\\bfunc (Test|Example|Fuzz)|^\\s*//[/!] ```|\\b\\w*test\\w*!");

  ClaimedTests() {
    super("claimed-tests");
  }

  @Override
  Stream<Finding> find(Change change, Statements statements, Diff diff) {
    var claimed =
        Stream.concat(
                statements.all().stream()
                    .filter(ClaimedTests::claimsTests)
                    .map(Statement::sentence),
                statements.reported(change.claim().stating(STATED)))
            .findFirst();
    if (claimed.isEmpty()
        || change.files().isEmpty()
        || diff.files().anyMatch(ClaimedTests::changesTests)) {
      return Stream.empty();
    }
    // "Add Windows tests" is often said of a pipeline's new job.
    boolean onlyPipeline =
        diff.files(FileRole.SOURCE).noneMatch(file -> Language.of(file.path()).isPresent())
            && diff.files()
                .anyMatch(file ->
                    file.role() != FileRole.DOCS
                        && file.role() != FileRole.TEST
                        && Code.differs(file));
    return onlyPipeline
        ? Stream.empty()
        : Stream.of(
            contradiction(
                claimed.get(), "", "The claim says that tests were written, but no test changed."));
  }

  private static boolean claimsTests(Statement statement) {
    var phrases =
        switch (statement.act()) {
          case ADD -> Stream.concat(statement.objects().stream(), statement.after("with").stream());
          case EDIT -> statement.objects().stream();
          case FIX, COVER -> statement.after("with").stream();
          default -> Stream.<Phrase>empty();
        };
    // In "a test for null", a test can be a condition in the code.
    return phrases.anyMatch(phrase ->
        TESTS.matcher(phrase.text()).matches()
            && !phrase
                .text()
                .matches("(?i).*\\b(existing|manual|no|null|equality|bounds|type)\\b.*"));
  }

  private static boolean changesTests(FileChange file) {
    var path = file.path().toLowerCase(Locale.ROOT);
    if (file.role() == FileRole.TEST
        || (file.role() == FileRole.SOURCE && path.matches(".*(test|spec|fuzz|bench|fixture).*"))) {
      return Code.differs(file);
    }
    int inlineTests = file.after().indexOf("#[cfg(test)]");
    int firstTestLine =
        inlineTests < 0
            ? Integer.MAX_VALUE
            : Hunk.lines(file.after().substring(0, inlineTests)).size();
    return file.role() != FileRole.DOCS
        && (file.hunks().stream().anyMatch(hunk -> hunk.newEnd() > firstTestLine)
            || Diff.added(file).anyMatch(line -> INLINE_TEST.matcher(line).find()));
  }
}
