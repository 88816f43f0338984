package dev.surety.spec;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TableRow;
import org.commonmark.node.Code;
import org.commonmark.node.Delimited;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.Text;

/// The words of one paragraph, heading, table row or block of a spec, without comments. Code is set
/// between two [#CODE] marks.
///
/// @param depth how many list items it lies in
/// @param opensItem whether it comes first in its list item
record Passage(int line, String text, int depth, boolean opensItem) {
  /// Markdown replaces this character, so no spec holds it.
  static final String CODE = "\0";

  static List<Passage> in(Node block) {
    var passages = new ArrayList<Passage>();
    collect(block, 0, passages);
    return passages;
  }

  static List<Node> children(Node node) {
    return Stream.iterate(node.getFirstChild(), Objects::nonNull, Node::getNext).toList();
  }

  static int lineOf(Node node) {
    return node.getSourceSpans().isEmpty()
        ? lineOf(node.getParent())
        : node.getSourceSpans().getFirst().getLineIndex() + 1;
  }

  /// The same length of text with its code blotted out, for searches that must not look there.
  static String withoutCode(String text) {
    var characters = text.toCharArray();
    boolean inCode = false;
    for (int i = 0; i < characters.length; i++) {
      inCode ^= characters[i] == '\0';
      characters[i] = inCode && characters[i] != '\n' ? '\0' : characters[i];
    }
    return new String(characters);
  }

  private static void collect(Node node, int depth, List<Passage> passages) {
    var text =
        switch (node) {
          case Paragraph _, Heading _ -> inline(node);
          case TableRow _ ->
              children(node).stream().map(cell -> inline(cell)).collect(Collectors.joining(" | "));
          case HtmlBlock html -> withoutComments(html.getLiteral());
          case FencedCodeBlock code -> CODE + code.getLiteral() + CODE;
          case IndentedCodeBlock code -> CODE + code.getLiteral() + CODE;
          default -> {
            children(node)
                .forEach(child ->
                    collect(child, node instanceof ListItem ? depth + 1 : depth, passages));
            yield "";
          }
        };
    if (!text.isBlank()) {
      passages.add(
          new Passage(
              lineOf(node),
              text,
              depth,
              node.getParent() instanceof ListItem && node.getPrevious() == null));
    }
  }

  /// Emphasis keeps its marks, which may be part of a name such as `__tests__`.
  private static String inline(Node node) {
    var inner = new StringBuilder();
    children(node).forEach(child -> inner.append(inline(child)));
    return switch (node) {
      case Text text -> text.getLiteral().replace('\u00A0', ' ');
      case Code code -> CODE + code.getLiteral() + CODE;
      case HtmlInline html -> withoutComments(html.getLiteral());
      case SoftLineBreak _, HardLineBreak _ -> "\n";
      case Delimited marked -> marked.getOpeningDelimiter() + inner + marked.getClosingDelimiter();
      default -> inner.toString();
    };
  }

  private static String withoutComments(String html) {
    return Pattern.compile("(?s)<!--.*?(-->|$)")
        .matcher(html)
        .replaceAll(comment -> comment.group().replaceAll("[^\n]", ""));
  }
}
