package dev.surety.rules.tests.comparison;

import dev.surety.rules.Claim;
import dev.surety.rules.Words;
import dev.surety.rules.tests.model.Check;
import dev.surety.rules.tests.model.TestCase;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// The behaviour that a claim says is taken away.
final class Retirement {
  private static final Pattern VERB =
      Pattern.compile(
          "(?i)\\b(remov|drop|delet|deprecat|retir|revert|comment\\w* out|no longer|get rid|got rid|stop|do not|don't|not to|disallow|(go|goes|went|rolled) back)\\w*|^(?=.*\\bnow (raise|throw|reject))");
  private static final Pattern SUBJECT =
      Pattern.compile(
          "(?:^|[;:,])([^;:,]{1,80}) (?:is|are|was|were|has been|have been) (?:now )?(?:no longer(?! needed| necessary| used)|gone|removed|dropped|discontinued|retired)\\b");
  private static final Pattern ENDS_SUPPORT =
      Pattern.compile(
          "\\b(no longer support|not supported any|(drop|remov)\\w* (\\S+ ){0,2}support\\b)");
  private static final Pattern NAME_PARTS = Pattern.compile("[^\\p{L}\\d]+|(?<=[a-z])(?=[A-Z])");
  private static final Pattern COMMON =
      Pattern.compile(
          ".{0,2}|tests?|with|when|then|should|from|that|does|returns|values?|the|and|for|not|are");

  private final String text;
  private final boolean endsSupport;

  /// What follows a verb such as "removed".
  private final List<String> objects;

  /// What precedes words such as "is gone".
  private final List<String> subjects;

  Retirement(Claim claim) {
    text = String.join(";", claim.sentences()).toLowerCase(Locale.ROOT);
    endsSupport = ENDS_SUPPORT.matcher(text).find();
    objects =
        claim.stating(VERB).stream()
            .map(sentence ->
                VERB.matcher(sentence)
                    .results()
                    .findFirst()
                    .map(verb -> sentence.substring(verb.end()))
                    .orElseThrow())
            .map(rest -> rest.split("[;:]| in | from ", -1)[0])
            .toList();
    subjects = SUBJECT.matcher(text).results().map(found -> found.group(1).strip()).toList();
  }

  boolean isClaimed() {
    return !objects.isEmpty();
  }

  /// Whether it is something that the test is named for, or the case that it checks.
  boolean names(TestCase test, Check check) {
    return endsSupport
        || subjects.stream().anyMatch(check.assertion().subject().values()::contains)
        || NAME_PARTS
            .splitAsStream(test.name())
            .map(word -> word.toLowerCase(Locale.ROOT))
            .filter(word -> !COMMON.matcher(word).matches())
            .map(word -> word.replaceFirst("(?<=...)(ped|ed|ing|s)$", ""))
            .anyMatch(word ->
                text.contains(" is un" + word)
                    || Stream.concat(objects.stream(), subjects.stream())
                        .anyMatch(phrase -> phrase.toLowerCase(Locale.ROOT).contains(word)));
  }

  /// A weaker sign: whether it shares a word with the test's groups or with the check's values.
  boolean touches(TestCase test, Check check) {
    var words = Words.of(test.fullName());
    words.addAll(Words.of(check.assertion().values()));
    return !Collections.disjoint(words, Words.of(objects));
  }
}
