package dev.surety.syntax;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.treesitter.TSLanguage;
import org.treesitter.TSParser;
import org.treesitter.TreeSitterGo;
import org.treesitter.TreeSitterJava;
import org.treesitter.TreeSitterJavascript;
import org.treesitter.TreeSitterPython;
import org.treesitter.TreeSitterRuby;
import org.treesitter.TreeSitterRust;
import org.treesitter.TreeSitterTsx;
import org.treesitter.TreeSitterTypescript;

/// A file's text and its syntax tree. The native tree is freed once no node is reachable.
public final class Source {
  private static final Map<Language, TSLanguage> GRAMMARS = new ConcurrentHashMap<>();

  /// The grammar leaves a macro's arguments unparsed. Without the `!`, these parse as plain code.
  private static final Pattern RUST_MACRO =
      Pattern.compile(
          "\\bvec!|!(?=\\()(?<=(?:assert|test|eq|check)\\w{0,20}!)(?<!matches!)|(?<=matches)!(?=\\((?:(?! if )[^{;]){0,300};)");

  private final Language language;
  private final String text;
  private final int[] lineEnds;
  private final Node root;

  public Source(Language language, String text) {
    this.language = language;
    this.text = text;
    this.lineEnds = IntStream.range(0, text.length()).filter(i -> text.charAt(i) == '\n').toArray();
    try (var parser = new TSParser()) {
      parser.setLanguage(GRAMMARS.computeIfAbsent(language, Source::grammar));
      this.root = new Node(this, parser.parseString(null, parserInput()).getRootNode(), null, null);
    }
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
    var characters = text.toCharArray();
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

  private static TSLanguage grammar(Language language) {
    return switch (language) {
      case PYTHON -> new TreeSitterPython();
      case JAVA -> new TreeSitterJava();
      case JAVASCRIPT -> new TreeSitterJavascript();
      case TYPESCRIPT -> new TreeSitterTypescript();
      case TSX -> new TreeSitterTsx();
      case GO -> new TreeSitterGo();
      case RUST -> new TreeSitterRust();
      case RUBY -> new TreeSitterRuby();
    };
  }
}
