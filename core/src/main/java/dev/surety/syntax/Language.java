package dev.surety.syntax;

import java.util.Optional;

/// A programming language that Surety can read.
public enum Language {
  PYTHON,
  JAVA,
  JAVASCRIPT,
  TYPESCRIPT,
  TSX,
  GO,
  RUST,
  RUBY;

  public static Optional<Language> of(String path) {
    return Optional.ofNullable(
        switch (path.substring(path.lastIndexOf('.') + 1)) {
          case "py", "pyi" -> PYTHON;
          case "java" -> JAVA;
          case "js", "jsx", "mjs", "cjs" -> JAVASCRIPT;
          case "ts", "mts", "cts" -> TYPESCRIPT;
          case "tsx" -> TSX;
          case "go" -> GO;
          case "rs" -> RUST;
          case "rb", "rake", "gemspec" -> RUBY;
          default -> null;
        });
  }
}
