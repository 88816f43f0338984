package dev.surety.rules.tests.model;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/// What an assertion demands of its subject.
public enum Relation {
  EQUAL(4),
  THROWS(4),
  CLOSE(3),
  /// Truthy or falsy.
  TRUTH(2),
  /// Contains, starts with, matches a pattern or has a size.
  PARTLY(2),
  LACKS(2),
  AT_LEAST(2),
  AT_MOST(2),
  /// A matcher or a helper whose meaning is not known.
  UNKNOWN(2),
  DIFFERENT(1),
  /// Exists, succeeded or has a type.
  PRESENT(1),
  THROWS_ANYTHING(1),
  /// Cannot fail.
  VACUOUS(0),
  /// A row of a table of cases.
  ROW(0),
  /// What every test checks: that its code runs to the end.
  RUNS(0);

  private static final Pattern FILLER =
      Pattern.compile(
          "^(?:debug|assert|must|should|to|been|be(?!low|gin|tween|fore)|is|have|has|an?(?=instance|kind))+");
  private static final Pattern NEGATION =
      Pattern.compile("^(?:refute|wont|doesnot|not(?!hing)|no(?=err|match))");
  private static final List<Map.Entry<Pattern, Relation>> SPELLINGS =
      List.of(
          spelled(
              EQUAL,
              "(deep|strict|array|list|dict|tuple|set|sequence|multiline|iterable)*(eq|eql|equals?(to|values)?)|same(as)?|exactly|containsexactly|(last)?called(once)?with|"),
          spelled(TRUTH, "true|truthy|ok"),
          spelled(
              THROWS,
              "(raises?|throws?|thrown|rejects|panics|warns).*|error(is|as|contains)|equalerror"),
          spelled(
              CLOSE,
              "almostequals?|closeto|indelta|inepsilon|within|approx.*|(absdiff|relative)eq"),
          spelled(AT_LEAST, "(greater|above|least|gte?$|positive$|after).*"),
          spelled(AT_MOST, "(less|below|most|lte?$|negative$|before).*"),
          spelled(
              PARTLY,
              "in|(contain|include|match(?!.*snapshot)|regex|starts?with|ends?with|prefix|suffix|subset|key|property|size|len|between|oneof|anyof|messagecontain).*"),
          spelled(
              PRESENT,
              "defined|exists?|present|some|err|error|a|an|any.*|(instance|kind|type)(of)?|respondto|called(once)?|nothingraised"),
          spelled(DIFFERENT, "ne"));

  private final int strength;

  Relation(int strength) {
    this.strength = strength;
  }

  public int strength() {
    return strength;
  }

  public boolean expectsError() {
    return this == THROWS || this == THROWS_ANYTHING;
  }

  /// A matcher's name, reduced to what tells matchers apart in any framework.
  record Matcher(String word, boolean negated) {
    static Matcher named(String name) {
      var word = name.toLowerCase(Locale.ROOT).replace("_", "").replace("?", "");
      word = FILLER.matcher(word).replaceFirst("");
      var negation = NEGATION.matcher(word);
      return negation.find()
          ? new Matcher(FILLER.matcher(word.substring(negation.end())).replaceFirst(""), true)
          : new Matcher(word, false);
    }

    Relation relation() {
      for (var spelling : SPELLINGS) {
        if (spelling.getKey().matcher(word).matches()) {
          return spelling.getValue();
        }
      }
      return UNKNOWN;
    }
  }

  Relation negated() {
    return switch (this) {
      case EQUAL, CLOSE -> DIFFERENT;
      case DIFFERENT -> EQUAL;
      case PARTLY -> LACKS;
      case LACKS -> PARTLY;
      case AT_LEAST -> AT_MOST;
      case AT_MOST -> AT_LEAST;
      case THROWS, THROWS_ANYTHING -> PRESENT;
      case PRESENT -> UNKNOWN;
      case TRUTH, UNKNOWN, VACUOUS, ROW, RUNS -> this;
    };
  }

  private static Map.Entry<Pattern, Relation> spelled(Relation relation, String words) {
    return Map.entry(Pattern.compile(words), relation);
  }
}
