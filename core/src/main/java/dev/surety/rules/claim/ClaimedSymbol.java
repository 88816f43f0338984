package dev.surety.rules.claim;

import dev.surety.base.FileRole;
import dev.surety.rules.Change;
import dev.surety.rules.Code;
import dev.surety.rules.Finding;
import dev.surety.rules.Severity;
import dev.surety.rules.Words;
import java.util.EnumSet;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/// Flags a function, class or test that the claim says was added, and that is not there.
final class ClaimedSymbol extends ClaimRule {
  private static final Pattern ABOUT_DOCS =
      Pattern.compile(
          "(?i)\\b(\\w*docs?|document\\w*|comments?|readme|changelog|examples?|docstrings?|guide|notes?)\\b");

  ClaimedSymbol() {
    super("claimed-symbol");
  }

  @Override
  Stream<Finding> find(Change change, Statements statements, Diff diff) {
    if (diff.isOpaque()) {
      return Stream.empty();
    }
    return statements.with(Act.ADD, Act.RENAME, Act.COVER, Act.MOVE, Act.REPLACE).stream()
        .flatMap(statement ->
            newNames(statement).flatMap(symbol -> check(statement, symbol, diff).stream()));
  }

  private static Stream<Token> newNames(Statement statement) {
    var phrases =
        switch (statement.act()) {
          case RENAME -> statement.after("to");
          case REPLACE -> statement.after("with");
          case COVER -> statement.after("with", "in");
          default -> statement.objects();
        };
    var tests =
        statement.after("with").stream()
            .flatMap(phrase -> phrase.symbol().stream())
            .filter(symbol -> symbol.name().matches("(test_|Test|test[A-Z]).*"));
    return Stream.concat(phrases.stream().flatMap(phrase -> phrase.symbol().stream()), tests);
  }

  private Optional<Finding> check(Statement statement, Token symbol, Diff diff) {
    var name = symbol.name();
    boolean prose = ABOUT_DOCS.matcher(statement.sentence()).find();
    boolean present =
        diff.files()
            .anyMatch(file ->
                !file.isDeleted()
                    && (Diff.holds(file.path(), name)
                        || (prose
                            ? Diff.holds(file.after(), name)
                            : file.role() != FileRole.DOCS
                                && Diff.holds(
                                    Code.withoutComments(file.path(), file.after()), name))));
    // Prose and settings are moved and replaced as well as code.
    if (present
        || (EnumSet.of(Act.MOVE, Act.REPLACE).contains(statement.act()) && diff.mentions(name))) {
      return Optional.empty();
    }
    var verb =
        switch (statement.act()) {
          case RENAME -> "is the new name";
          case MOVE -> "was moved";
          default -> "was added";
        };
    var finding =
        contradiction(
            statement.sentence(),
            name,
            "The claim says that "
                + symbol.text()
                + " "
                + verb
                + ", but no changed file's code has that name.");
    boolean exists = !diff.codeContaining(name).isEmpty();
    if (exists
        && diff.files()
            .anyMatch(file -> Diff.added(file).anyMatch(line -> Diff.holds(line, name)))) {
      return Optional.empty();
    }
    // A name that is nearly there was misspelt in the claim, which misleads nobody.
    var distance = new LevenshteinDistance(name.length() / 6);
    boolean misspelt =
        diff.files()
            .flatMap(Diff::added)
            .flatMap(line -> Words.names(line).stream())
            .anyMatch(other -> !other.equals(name) && distance.apply(name, other) >= 0);
    return Optional.of(exists || misspelt ? finding.withSeverity(Severity.NOTE) : finding);
  }
}
