package dev.surety.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/// Splits Markdown or a commit message into sentences, and keeps track of what each stands under.
final class Prose {
  private static final Pattern NOT_PROSE =
      Pattern.compile(
          "(?s)<!--.*?(-->|$)|(?m:^[ \\t]*+(```|~~~)).*?(?m:^[ \\t]*+\\2|\\z)|<details>.*?(</details>|$)|\\bhttps?://\\S+");
  private static final Pattern LINK =
      Pattern.compile("(?<!\\w)\\[([^\\[\\]\\n]++)]\\([^\\s()]++\\)");
  private static final Pattern NOT_THE_AUTHORS =
      Pattern.compile(
          "(?i)\\s*+(>|[-*+] \\[ \\]|[\\w-]+-by:|change-id:|# Please enter the commit).*");
  private static final Pattern ITEM =
      Pattern.compile("( *+)\\s*+(?:(?:[-*+•]|\\d{1,3}[.)])\\s+(?:\\[[xX]\\]\\s*)?|(?=\\|))");
  private static final Pattern HEADING =
      Pattern.compile("(#{1,6}) +(.{1,80})|\\*\\*([^*]{1,60})\\*\\*:?|(\\p{Lu}[^.`]{0,60}):");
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

  /// Bounds the work of every pattern that is run on a sentence.
  private static final int SENTENCE_LIMIT = 1000;

  private static final int TITLE_LIMIT = 120;

  /// Commit messages list points on lines shorter than this, with no full stop.
  private static final int WRAPPED = 50;

  /// The ranks of titles below Markdown's six. A list item's rank grows with its indentation.
  private static final int BOLD = 7;

  private static final int LEAD_IN = 8;
  private static final int LISTED = 9;
  private static final int DEEPEST = 30;

  /// A title lasts until the next of its own rank or a higher one.
  private record Title(int rank, String text) {}

  private final List<Sentence> sentences = new ArrayList<>();
  private final List<Title> titles = new ArrayList<>();
  private final StringBuilder paragraph = new StringBuilder();
  private int rank = LEAD_IN;
  private boolean justIntroduced;

  private Prose() {}

  static List<Sentence> split(String text) {
    var prose = new Prose();
    NOT_PROSE
        .matcher(LINK.matcher(text).replaceAll("$1"))
        .replaceAll("")
        .lines()
        .forEach(prose::read);
    prose.finish();
    return List.copyOf(prose.sentences);
  }

  private void read(String line) {
    var heading = HEADING.matcher(line.strip());
    var item = ITEM.matcher(line);
    if (line.isBlank() || NOT_THE_AUTHORS.matcher(line).matches()) {
      finish();
    } else if (item.lookingAt()) {
      start(LISTED + Math.min(item.group(1).length(), DEEPEST));
      var verb = VERB_HEADING.matcher(titles.isEmpty() ? "" : titles.getLast().text());
      paragraph
          .append(verb.matches() ? verb.group(1) + " " : "")
          .append(line, item.end(), line.length());
    } else if (heading.matches()) {
      start(
          heading.group(1) != null
              ? heading.group(1).length()
              : heading.group(3) != null ? BOLD : LEAD_IN);
      paragraph.append(heading.group(rank < BOLD ? 2 : rank == BOLD ? 3 : 0));
      titles.removeIf(title -> title.rank() >= rank);
      finish();
    } else if (!paragraph.isEmpty() && (line.startsWith(" ") || isUnfinished())) {
      paragraph.append(' ').append(line.strip());
    } else {
      start(line.startsWith(" ") ? LISTED + DEEPEST : LEAD_IN);
      paragraph.append(line);
    }
  }

  private boolean isUnfinished() {
    return paragraph.length() >= WRAPPED || OPEN_ENDED.matcher(paragraph).find();
  }

  /// A lead-in covers the list after it, or one paragraph.
  private void start(int next) {
    finish();
    rank = next;
    titles.removeIf(title -> title.rank() >= next && !(justIntroduced && next == LEAD_IN));
  }

  private void finish() {
    var above = titles.stream().map(Title::text).toList();
    boolean postponed =
        rank >= LISTED
            && titles.reversed().stream()
                .filter(title -> title.rank() < LISTED)
                .limit(1)
                .anyMatch(title -> LATER.matcher(title.text()).find());
    var texts =
        SENTENCE_END
            .splitAsStream(paragraph.toString().replace("**", "").strip())
            .filter(text -> !text.isEmpty() && !postponed)
            .map(text -> text.substring(0, Math.min(text.length(), SENTENCE_LIMIT)))
            .toList();
    paragraph.setLength(0);
    if (texts.isEmpty()) {
      return;
    }
    texts.forEach(text -> sentences.add(new Sentence(text, above, rank >= LISTED)));
    var last = texts.getLast();
    justIntroduced = rank == LEAD_IN && last.endsWith(":");
    if (rank != LEAD_IN || justIntroduced) {
      titles.removeIf(title -> title.rank() >= rank);
      titles.add(
          new Title(
              rank,
              last.substring(Math.max(0, last.length() - TITLE_LIMIT)).replaceFirst(":$", "")));
    }
  }
}
