package dev.surety.syntax;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.treesitter.TSLanguage;
import org.treesitter.TSSymbolType;
import org.treesitter.TreeSitterGo;
import org.treesitter.TreeSitterJava;
import org.treesitter.TreeSitterJavascript;
import org.treesitter.TreeSitterPython;
import org.treesitter.TreeSitterRuby;
import org.treesitter.TreeSitterRust;
import org.treesitter.TreeSitterTsx;
import org.treesitter.TreeSitterTypescript;

/// A language's grammar, and what its numbered symbols and fields mean.
final class Grammar {
  /// @param named false for punctuation and keywords
  record Symbol(String type, boolean named, Kind kind, boolean isComment) {}

  private static final Map<Language, Grammar> LOADED = new ConcurrentHashMap<>();

  final TSLanguage parsed;
  private final Language language;
  private final Map<Integer, Symbol> symbols = new ConcurrentHashMap<>();
  private final Map<Integer, String> fields = new ConcurrentHashMap<>(Map.of(0, ""));

  private Grammar(Language language) {
    this.language = language;
    parsed =
        switch (language) {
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

  static Grammar of(Language language) {
    return LOADED.computeIfAbsent(language, Grammar::new);
  }

  Symbol symbol(int id) {
    var known = symbols.get(id);
    return known != null ? known : symbols.computeIfAbsent(id, this::lookUp);
  }

  String field(int id) {
    var known = fields.get(id);
    return known != null ? known : fields.computeIfAbsent(id, parsed::fieldNameForId);
  }

  private Symbol lookUp(int id) {
    var type = parsed.symbolName(id);
    boolean named = parsed.symbolType(id) == TSSymbolType.TSSymbolTypeRegular;
    boolean rubyBlock = language == Language.RUBY && type.equals("block");
    var kind = !named ? Kind.OTHER : rubyBlock ? Kind.LAMBDA : Kind.of(type);
    return new Symbol(type, named, kind, type.endsWith("comment"));
  }
}
