package dev.surety.syntax;

import dev.surety.base.UserError;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.treesitter.TSInputEdit;
import org.treesitter.TSParser;
import org.treesitter.TSPoint;
import org.treesitter.TSTree;

/// A file's text and its syntax tree. The native tree is freed once no node is reachable.
public final class Source {

  /// The grammar leaves a macro's arguments unparsed. Without the `!`, these parse as plain code.
  private static final Pattern RUST_MACRO =
      Pattern.compile(
          "\\bvec!|!(?=\\()(?<=(?:assert|test|eq|check)\\w{0,20}!)(?<!matches!)|(?<=matches)!(?=\\((?:(?! if )[^{;]){0,300};)");

  private final Language language;
  private final String text;
  private final int[] lineEnds;
  private final TSTree tree;
  private final Node root;

  public Source(Language language, String text) {
    this(language, text, null, List.of());
  }

  /// Lines `oldStart` up to `oldEnd` became lines `newStart` up to `newEnd`, all counted from 0.
  public record Replacement(int oldStart, int oldEnd, int newStart, int newEnd) {}

  /// Parses only around the `replacements` that made `text` from an `earlier` version.
  public Source(
      Language language, String text, @Nullable Source earlier, List<Replacement> replacements) {
    this.language = language;
    this.text = text;
    lineEnds = lineEnds(text);
    // What is blanked in a Rust macro depends on other lines, so its equal lines may not be equal.
    boolean reusable =
        earlier != null
            && earlier.language == language
            && language != Language.RUST
            && text.endsWith("\n")
            && earlier.text.endsWith("\n");
    try (var parser = new TSParser();
        var reused = reusable ? editedTree(Objects.requireNonNull(earlier), replacements) : null) {
      parser.setLanguage(Grammar.of(language).parsed);
      tree =
          Parsing.within(Duration.ofMinutes(1), parser, reused, parserInput())
              .orElseThrow(() ->
                  new UserError(
                      "A "
                          + language
                          + " file of "
                          + lineEnds.length
                          + " lines could not be parsed within a minute",
                      "Look for a very long run of repeated text in the changed files, and take it out."));
    }
    var top = tree.getRootNode();
    root = new Node(this, top, Grammar.of(language).symbol(top.getSymbol()), null, "");
  }

  private TSTree editedTree(Source earlier, List<Replacement> replacements) {
    var edited = earlier.tree.copy();
    for (var hunk : replacements) {
      // Earlier hunks are applied, so the text up to this one is already the new text.
      int start = lineStart(hunk.newStart());
      int removed = earlier.lineStart(hunk.oldEnd()) - earlier.lineStart(hunk.oldStart());
      edited.edit(
          new TSInputEdit(
              start,
              start + removed,
              lineStart(hunk.newEnd()),
              new TSPoint(hunk.newStart(), 0),
              new TSPoint(hunk.newStart() + hunk.oldEnd() - hunk.oldStart(), 0),
              new TSPoint(hunk.newEnd(), 0)));
    }
    return edited;
  }

  private int lineStart(int line) {
    return line == 0 ? 0 : lineEnds[line - 1] + 1;
  }

  private static int[] lineEnds(String text) {
    var ends = IntStream.builder();
    for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
      ends.add(at);
    }
    return ends.build().toArray();
  }

  public Language language() {
    return language;
  }

  public String text() {
    return text;
  }

  public Node root() {
    return root;
  }

  int lineAt(int offset) {
    int found = Arrays.binarySearch(lineEnds, offset);
    return found < 0 ? -found : found + 1;
  }

  /// The text in ASCII, so that the parser's byte offsets are also offsets into the string.
  private String parserInput() {
    // Python's grammar reads a run of continued, empty lines again from each of them.
    boolean continued = language == Language.PYTHON && text.contains("\\\n");
    var characters =
        (continued ? text.replaceAll("(?<=\\\\\n)([ \t]*+)\\\\\n", "$1  ") : text).toCharArray();
    for (int i = 0; i < characters.length; i++) {
      if (characters[i] == 0 || characters[i] > 127) {
        characters[i] = characters[i] == '\uFEFF' ? ' ' : 'x';
      }
    }
    var ascii = new String(characters);
    return language == Language.RUST
        ? RUST_MACRO.matcher(ascii).replaceAll(macro -> " ".repeat(macro.group().length()))
        : ascii;
  }
}
