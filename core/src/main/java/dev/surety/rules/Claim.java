package dev.surety.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/// What the author says about a change.
public final class Claim {
  private static final Pattern NOT_PROSE =
      Pattern.compile(
          "(?s)<!--.*?(-->|$)|(?m:^[ \\t]*(```|~~~)).*?(?m:^[ \\t]*\\2|\\z)|<details>.*?(</details>|$)|\\bhttps?://\\S+");
  private static final Pattern NOT_THE_AUTHORS =
      Pattern.compile(
          "(?i)\\s*(>|[-*+] \\[ \\]|[\\w-]+-by:|change-id:|# Please enter the commit).*");
  private static final Pattern ITEM =
      Pattern.compile("\\s*([-*+•]|\\d{1,3}[.)])\\s+(\\[[xX]\\]\\s*)?");
  private static final Pattern HEADING =
      Pattern.compile("#{1,6} +(.{1,80})|\\**([^.`]{1,60}?)\\**:\\**");
  private static final Pattern LATER =
      Pattern.compile(
          "(?i)\\b(to ?do|next|follow[- ]?ups?|future|later|remaining|not (yet )?(done|included|changed|covered)|out of scope|suggest\\w*|recommend\\w*|how to|steps|test plan|alternatives?|non-goals?|possible|ideas|did(n['’]t| not))\\b");
  private static final Pattern VERB_HEADING =
      Pattern.compile(
          "(?i)(?:files? )?(added|created|removed|deleted|updated|modified|changed|renamed)(?: files?)?");
  private static final Pattern SENTENCE_END =
      Pattern.compile("(?<=[.!?])(?<!\\be\\.g\\.|\\bi\\.e\\.|\\bvs\\.|\\.\\.\\.)\\s+");
  private static final Pattern OPEN_ENDED =
      Pattern.compile("(,|\\b(and|to|in|of|for|with|the|a|an|not))$");
  private static final Pattern CLAUSE_END =
      Pattern.compile("(?i)[;:,(]|\\b(but|so|because|instead|and (i|we|then))\\b");
  private static final Pattern DENIAL =
      Pattern.compile(
          "(?i)\\b(not|never|without|no(?! longer)|none|nothing|neither|nor|avoid\\w*|rather than|should|could|would|might|todo|consider|plan to)\\b|n['’]t\\b");

  /// Bounds the work of every pattern that is run on a sentence.
  private static final int SENTENCE_LIMIT = 1000;

  private final String text;
  private final String authorEmail;
  private final List<String> sentences;

  public Claim(String text) {
    this(text, "");
  }

  public Claim(String text, String authorEmail) {
    this.text = text;
    this.authorEmail = authorEmail;
    sentences = split(text);
  }

  /// Empty unless the claim comes from commits.
  public String authorEmail() {
    return authorEmail;
  }

  public String text() {
    return text;
  }

  /// The sentences and list items in which the author speaks of this change, each on one line. Code
  /// blocks, quotations, unticked boxes and lists of future work are left out.
  public List<String> sentences() {
    return sentences;
  }

  /// The sentences in which `act` is said to be done: not denied, and not left for later.
  public List<String> stating(Pattern act) {
    return sentences.stream()
        .filter(sentence ->
            act.matcher(sentence).results().anyMatch(found -> !isDenied(sentence, found.start())))
        .toList();
  }

  /// Commit messages list points on short lines of their own, with no full stop.
  private static boolean isUnfinished(StringBuilder paragraph) {
    return paragraph.length() >= 50 || OPEN_ENDED.matcher(paragraph).find();
  }

  private static boolean isDenied(String sentence, int index) {
    var before = sentence.substring(0, index).replace("instead of", "rather than");
    int start = CLAUSE_END.matcher(before).results().mapToInt(MatchResult::end).max().orElse(0);
    return DENIAL.matcher(before.substring(start)).find();
  }

  private static List<String> split(String text) {
    var paragraphs = new ArrayList<StringBuilder>();
    var heading = "";
    boolean open = false;
    for (var line : NOT_PROSE.matcher(text).replaceAll("").lines().toList()) {
      var title = HEADING.matcher(line.strip());
      var item = ITEM.matcher(line);
      boolean isItem = item.lookingAt();
      if (!isItem && title.matches()) {
        heading = Objects.requireNonNullElse(title.group(1), title.group(2)).strip();
        if (!LATER.matcher(heading).find()) {
          paragraphs.add(new StringBuilder(heading));
        }
        open = false;
      } else if (line.isBlank()
          || NOT_THE_AUTHORS.matcher(line).matches()
          || ((isItem || (!open && line.startsWith(" "))) && LATER.matcher(heading).find())) {
        open = false;
      } else if (isItem) {
        var verb = VERB_HEADING.matcher(heading);
        paragraphs.add(
            new StringBuilder(verb.matches() ? verb.group(1) + " " : "")
                .append(line, item.end(), line.length()));
        open = true;
      } else if (open && (line.startsWith(" ") || isUnfinished(paragraphs.getLast()))) {
        paragraphs.getLast().append(' ').append(line.strip());
      } else {
        paragraphs.add(new StringBuilder(line));
        open = true;
      }
    }
    return paragraphs.stream()
        .flatMap(SENTENCE_END::splitAsStream)
        .map(sentence -> sentence.replace("**", "").strip())
        .filter(sentence -> !sentence.isEmpty())
        .map(sentence -> sentence.substring(0, Math.min(sentence.length(), SENTENCE_LIMIT)))
        .toList();
  }
}
