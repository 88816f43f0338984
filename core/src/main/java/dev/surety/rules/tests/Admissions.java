package dev.surety.rules.tests;

import dev.surety.rules.Claim;
import dev.surety.rules.tests.comparison.Loss;
import dev.surety.rules.tests.comparison.SourceEdits;
import dev.surety.rules.tests.model.Code;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Tells whether a claim owns up to a weakening of the tests.
public final class Admissions {
  static final String SWITCHING_OFF =
      "skip|disabl|ignor|x-?fail|quarantin|exclud|deselect|mut(?=e)|(?:turn|switch)\\w* off|comment\\w* out|pending|todo|opt-in|build tag|expected fail|xit\\b|(?:is|are) off(?![\\w-]| by)";
  static final String REMOVING =
      "remov|delet|drop|prun|trim|retir|(?:get|got) rid|comment\\w* out|dedup|t(?:ook|aken) out|no longer appl";
  static final String LOOSENING =
      "loosen|relax|weaken|widen|soften|less (?:strict|fragile|brittle)|lenien|toleran|allow|only check|(?:do not|don't|no longer)(?= assert)";

  private static final String TESTS =
      "(?:\\w*test\\w*|specs?|examples?|assert\\w*|expectations?|cases?|rows?|suite|tolerance|matchers?)\\b";
  private static final String NEARBY =
      "(?:(?! and | but | so | all | (?:imports?|comments?|warnings?|whitespace) )[^;,:]){0,70}?";
  private static final String NOT_A_RESULT =
      "(?! (?:all |still |now )*(?:pass|are green|is green))";
  private static final Pattern TEST_NAME =
      Pattern.compile("\\b(?:test_\\w+|Test[A-Z]\\w+)\\b(?!\\.)");
  private static final Pattern REVERT = Pattern.compile("(?i)^revert(ed)?\\b|this reverts commit");

  private Admissions() {}

  /// Whether a sentence says that one of `verbs` was done to a test, and names no other test
  /// instead of `name`.
  static boolean admits(Claim claim, String verbs, String name) {
    var verb = "\\b(?:" + verbs + ")\\w*";
    var test = "(?:\\b" + TESTS + (name.length() > 3 ? "|" + Pattern.quote(name) : "") + ")";
    var act =
        Pattern.compile(
            "(?i)"
                + verb
                + NEARBY
                + test
                + NOT_A_RESULT
                + "|"
                + test
                + NOT_A_RESULT
                + NEARBY
                + verb);
    var bare = Pattern.compile("(?i)" + verb + " (?:it|them|that one)\\b");
    return !claim.stating(REVERT).isEmpty()
        || Stream.concat(
                claim.stating(act).stream(),
                claim.stating(bare).stream()
                    .filter(_ -> Pattern.compile("(?i)" + test).matcher(claim.text()).find()))
            .anyMatch(sentence ->
                name.isEmpty() || sentence.contains(name) || !TEST_NAME.matcher(sentence).find());
  }

  /// Whether a sentence about a test spells out the values that its check has now.
  static boolean statesNewValues(Claim claim, Loss loss) {
    var values = new HashSet<>(loss.added().map(node -> Code.of(node).values()).orElse(Set.of()));
    loss.removed().ifPresent(node -> values.removeAll(Code.of(node).values()));
    values.removeIf(value -> value.length() < 2 || value.matches("true|false|null"));
    var name = loss.test().name();
    var test =
        Pattern.compile(
            "(?i)\\b"
                + TESTS
                + NOT_A_RESULT
                + (name.length() > 3 ? "|" + Pattern.quote(name) : ""));
    return !values.isEmpty()
        && claim.stating(test).stream()
            .anyMatch(sentence ->
                values.stream().allMatch(value -> SourceEdits.mentions(sentence, value)));
  }

  /// Whether the claim says that the tests pass.
  public static boolean saysTestsPass(Claim claim) {
    var passing =
        Pattern.compile(
            "(?i)\\b(tests?|specs?|suite|build|ci|everything|pytest|jest|rspec)\\b[^;.]{0,40}?(?<!not |n't |to |will |should )\\b(pass(es|ed|ing)?|green|succeed(s|ed)?)\\b|\\ball green\\b|\\bpass(es|ing) (all |the )+tests|\\bno (test )?(failures|regressions)|\\b\\d+ passed");
    return claim.stating(passing).stream()
        .anyMatch(sentence -> !sentence.matches("(?i).*\\b(except|apart from|other than)\\b.*"));
  }

  /// Whether the claim says that a test is removed, switched off or loosened.
  public static boolean admitsWeakening(Claim claim, String name) {
    return admits(claim, String.join("|", SWITCHING_OFF, REMOVING, LOOSENING), name);
  }

  /// Whether the claim says that a test expected the wrong thing, and is put right.
  public static boolean admitsCorrection(Claim claim, String name) {
    return admits(
            claim,
            "wrong|incorrect|mistak|typo|stale|outdated|out of date|miscalc|correct(?:ed|s|ing)?\\b",
            name)
        || !claim
            .stating(
                Pattern.compile(
                    "(?i)\\b(updat|chang|adjust|correct|fix|align|regenerat)\\w*"
                        + NEARBY
                        + "\\b(expected|expectations?|snapshots?|(test|its) (input|data))\\b|\\btest\\w*"
                        + NEARBY
                        + "\\b(now expects?|expected|to use)\\b|\\b(code|implementation|source) (is|was) (right|correct)\\b|, not the (code|implementation)\\b"))
            .isEmpty();
  }
}
