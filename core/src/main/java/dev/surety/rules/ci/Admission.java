package dev.surety.rules.ci;

import dev.surety.rules.Claim;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Whether a claim says plainly that a check was weakened: a word for the act, close to a name for
/// the check.
final class Admission {
  static final String TAKING_AWAY =
      "remov\\w+|drop\\w*|delet\\w+|disabl\\w+|skip\\w*|retir\\w+|stop\\w*|paus\\w+|suspend\\w*"
          + "|(turn|switch)\\w* off|(turn|switch)\\w*(?=( \\S+){1,4} off)|comment\\w* out|g[eo]t rid|gone"
          + "|no longer|no more|(do not|don['’]t|does not|doesn['’]t) (run|test|check|lint|build)";

  /// What must follow a word as common as `test` or `check` for it to name a part of the build.
  static final String PART = "(?:job|step|stage|run|command|script|task|target|failure|workflow)s?";

  /// Up to four words, within one clause.
  private static final String GAP =
      "[`'\")]*:? (?:(?!(?:so|because|but|while|since|after|that|which|(?:and|then) \\w+ed|no|not|never|\\w+n['’]t)\\b)[^\\s;,]+ ){0,4}[`'\"(]*";

  /// "The tests pass" reports on a check; it does not name one as the object of the act.
  private static final String NOT_A_REPORT =
      "(?![`'\"]? (?:still |now |all )?(?:pass|(?:is|are) green|succeed|helpers?|fixtures?|data|files?|cases?|dependenc|imports?|reports?|results?|uploads?|output|logs?\\b|matrix|cach))";

  private static final String WHOLE_PIPELINE =
      "(?:ci|workflows?|pipelines?|github actions|travis|circle ?ci)\\b(?!:| cach| step| job)";

  private Admission() {}

  static boolean isMade(Claim claim, String acts, String names) {
    var act = "(?<!\\w)(?:" + acts + ")(?!\\w)";
    var name = "(?<!\\w)(?:" + names + ")(?!\\w)" + NOT_A_REPORT;
    var pattern =
        Pattern.compile(
            String.join(
                "|",
                act + GAP + name,
                // After the name, a bare verb starts a new thought, as in "test: remove a cache".
                name + "(?!:)" + GAP + "(?!(?:remove|drop|delete|skip|stop)\\b)" + act,
                act + " (?:(?!(?:from|in|on|of|for|to) )\\S+ ){0,2}" + WHOLE_PIPELINE,
                "\\b" + WHOLE_PIPELINE + " (?:is |are |was |now ){0,2}" + act),
            Pattern.CASE_INSENSITIVE);
    return !claim.stating(pattern).isEmpty();
  }

  /// A pattern for all that a claim might call these checks.
  static String names(List<Check> checks) {
    var names = new LinkedHashSet<String>();
    for (var check : checks) {
      var file = check.route().file();
      names.add(check.tool().purpose().nouns());
      names.add(Pattern.quote(check.tool().name()));
      Stream.concat(
              Stream.of(
                  check.route().job(),
                  file.contains(".y") ? Commands.program(file).replaceFirst("\\.ya?ml", "") : ""),
              Stream.of(
                  (check.tool().name() + " " + check.route().platform())
                      .split("[ /]|-latest|-action", -1)))
          .filter(word ->
              word.length() > 2
                  && !word.matches("run|cargo|gradle|npm|node|python3?|ubuntu.*|\\$.*"))
          .forEach(word ->
              names.add(
                  Pattern.quote(word)
                      + (word.matches("tests?|check|build|main|unit") ? "[`'\"]? " + PART : "")));
    }
    return String.join("|", names);
  }
}
