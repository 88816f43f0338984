package dev.surety.rules.tests.model;

import dev.surety.rules.Words;
import dev.surety.syntax.Node;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Something that keeps a check from failing its test.
///
/// @param node where it is written
/// @param reason completes "The test …"
public record Mark(Effect effect, Node node, String reason) {
  /// The gravest first.
  public enum Effect {
    HIDDEN,
    SKIPPED,
    INVERTED,
    SWALLOWED,
    FAKED,
    /// Still runs on some platforms, or for some values.
    CONDITIONAL
  }

  private static final Pattern PLATFORM =
      Pattern.compile(
          "(?i)platform|windows|(?<![a-z])(win|mac|os(?!\\.(get)?env|\\.Lookup)|arch|jre|jdk|ssl|root)(?![a-z])|iswin|darwin|linux|macos|posix|unix|bsd|cygwin|goos|goarch|version|pypy|cpython|jruby|truffle|ruby_|target_|miri|py\\d|\\bis_\\w*\\d|OnOs|Jre|NativeImage|available|support|installed|import|which|lookpath|find_spec|has_?[a-z]|have_|defined|respond_to|exists|e?uid|short\\(|is None|network|docker|tty");
  private static final Pattern FOREGONE =
      Pattern.compile(
          "(?i)(\\(|\\bor |\\|\\| )(true|false)\\s*[,)]|version_info\\s*>=?\\s*\\([23],?\\s*[0-8]?\\)|plan9|any\\(\\)");

  /// A skip that depends on a condition. Only a question about the platform leaves it in doubt: a
  /// constant, or a switch that must be set by hand, is a plain skip.
  static Mark skipIf(Node node, String condition) {
    var question = withConstants(condition, node.source().text());
    return PLATFORM.matcher(question).find() && !FOREGONE.matcher(question).find()
        ? new Mark(Effect.CONDITIONAL, node, "now runs only under a condition")
        : new Mark(
            Effect.SKIPPED, node, "is now skipped, on a condition that is not about the platform");
  }

  /// The condition, followed by the value of each name in it that the file sets exactly once.
  private static String withConstants(String condition, String file) {
    var question = new StringBuilder(condition);
    for (var name : Words.names(condition)) {
      var assignment = name + " = ";
      int at = file.indexOf(assignment);
      if (at >= 0
          && at == file.lastIndexOf(assignment)
          && (at == 0 || !Words.isWordPart(file.charAt(at - 1)))) {
        var value = file.substring(at + assignment.length()).lines().findFirst().orElse("");
        question.append(" (").append(value.replace(";", "")).append(')');
      }
    }
    return question.toString();
  }

  static Mark skip(Node node) {
    return new Mark(Effect.SKIPPED, node, "is now switched off");
  }

  static Mark inverted(Node node) {
    return new Mark(Effect.INVERTED, node, "now expects its own check to fail");
  }

  static Mark hidden(Node node, String why) {
    return new Mark(Effect.HIDDEN, node, "is no longer found by the runner: " + why);
  }

  /// What an annotation, an option or the form of a test's call does to the test, if anything.
  static Optional<Mark> declaredBy(Node node, String spelling, Conventions conventions) {
    if (conventions.is(Conventions.Term.OFF, spelling)) {
      return Optional.of(skip(node));
    }
    if (conventions.is(Conventions.Term.OFF_IF, spelling)) {
      return Optional.of(skipIf(node, withoutReason(node.text())));
    }
    return conventions.is(Conventions.Term.INVERT, spelling)
        ? Optional.of(new Mark(Effect.INVERTED, node, "now passes by failing"))
        : Optional.empty();
  }

  /// Prose such as "not supported yet" must not pass for a condition.
  static String withoutReason(String call) {
    return call.replaceAll("(?s)(reason\\s*=|,)\\s*[\"'][^\"']* [^\"']*[\"']|(=>|\\bdo\\b).*", ",");
  }

  /// Written out, since linking a record's generated methods slows every start.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Mark that
        && effect == that.effect
        && node.equals(that.node)
        && reason.equals(that.reason);
  }

  @Override
  public int hashCode() {
    return node.hashCode();
  }
}
