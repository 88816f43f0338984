package dev.surety.spec;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/// Finds text that was left to be filled in: `<like this>`, or a TODO that stands for a whole
/// value. Generics, paths such as `/users/<id>`, comparisons, HTML and code are ordinary text.
final class Placeholders {
  private static final Pattern PLACEHOLDER =
      Pattern.compile(
          "(?<![\\p{L}\\p{N}_/=<])<(?:\\p{L}|\\.\\.)[^<>\\x00]{0,200}[^<>\\s\\x00]>"
              + "|(?:^|(?<=: ))(?:TODO|TBD|FIXME)(?=[:.]|$)",
          Pattern.MULTILINE);

  private static final Pattern HTML =
      Pattern.compile(
          "(?is)<(br|hr|img|details|summary|kbd|sub|sup|div|span|code|pre|em|strong|ul|ol|li|table|tr|td|th|h[1-6]"
              + "|script|style|iframe|form|input|button|select|svg|html|head|body) ?/?>|<\\w+ [\\w-]+=.*|<details open>");

  private Placeholders() {}

  static boolean anyIn(String text) {
    return !in(new Passage(1, text, 0, false)).isEmpty();
  }

  static List<Problem> in(Passage passage) {
    var problems = new ArrayList<Problem>();
    var text = Passage.withoutCode(passage.text());
    var found = PLACEHOLDER.matcher(text);
    int line = passage.line();
    for (int counted = 0; found.find(); counted = found.start()) {
      line += (int) text.substring(counted, found.start()).chars().filter(c -> c == '\n').count();
      if (!HTML.matcher(found.group()).matches()) {
        problems.add(
            new Problem(
                line,
                "The placeholder "
                    + found.group().replace('\n', ' ')
                    + " is left over. Fill it in, or put it in backticks if it is meant."));
      }
    }
    return problems;
  }
}
