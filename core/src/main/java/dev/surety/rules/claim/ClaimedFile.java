package dev.surety.rules.claim;

import dev.surety.base.FileRole;
import dev.surety.base.Glob;
import dev.surety.rules.Change;
import dev.surety.rules.Finding;
import dev.surety.rules.Severity;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/// Flags a file that the claim says was created or edited, and that the diff does not touch.
final class ClaimedFile extends ClaimRule {
  ClaimedFile() {
    super("claimed-file");
  }

  @Override
  Stream<Finding> find(Change change, Statements statements, Diff diff) {
    return statements
        .with(
            Act.ADD, Act.EDIT, Act.FIX, Act.DOCUMENT, Act.REMOVE, Act.RENAME, Act.UPGRADE, Act.MOVE)
        .stream()
        .flatMap(statement ->
            statement.phrases().stream()
                .flatMap(phrase -> check(change, statement, phrase, diff).stream()));
  }

  private Optional<Finding> check(Change change, Statement statement, Phrase phrase, Diff diff) {
    var name = phrase.file().map(Token::text).orElse("");
    if (name.isEmpty() || !isWhereTheWorkIs(statement, phrase) || !diff.named(name).isEmpty()) {
      return Optional.empty();
    }
    // The folder may be misremembered, or the change may be to code that writes or lists the file.
    var base = name.substring(name.lastIndexOf('/') + 1);
    if (!diff.named(base).isEmpty()
        || diff.files()
            .filter(file -> file.role() != FileRole.DOCS)
            .flatMap(file -> Stream.concat(Diff.added(file), Diff.removed(file)))
            .anyMatch(line -> line.contains(base))) {
      return Optional.empty();
    }
    var existing = diff.existing(name);
    // "Add notes.txt to the package" edits a list of files, not the file.
    if (existing.isPresent()
        && statement.act() == Act.ADD
        && phrase.isObject()
        && !statement.after("to").isEmpty()) {
      return Optional.empty();
    }
    if (existing.isPresent()) {
      // A fault can show in one file and be fixed in another, and a new setting need not be set.
      boolean symptom =
          !change.files().isEmpty()
              && (statement.act() == Act.FIX
                  ? !phrase.isObject() || FileRole.of(existing.get()) == FileRole.TEST
                  : isSetting(statement, phrase));
      return Optional.of(
          contradiction(
                  statement.sentence(),
                  name,
                  "The claim says that " + name + " changed, but the diff does not touch it.")
              .at(existing.get())
              .withSeverity(symptom ? Severity.NOTE : Severity.BLOCK));
    }
    boolean created =
        statement.act() == Act.ADD
            || statement.act() == Act.DOCUMENT
            || statement.act() == Act.MOVE
            || (statement.act() == Act.RENAME && !phrase.isObject());
    boolean productName =
        !name.contains("/")
            && name.matches(
                "(?i)(node|vue|next|nuxt|three|d3|chart|express|react|ember|backbone)\\.js|[A-Z].*\\.js");
    if (!created
        || productName
        || isSetting(statement, phrase)
        || isKeptOutOfGit(change, name)
        || diff.files()
            .anyMatch(file -> ("/" + file.path()).contains("/" + name.replaceFirst("\\w+$", "")))) {
      return Optional.empty();
    }
    return Optional.of(
        contradiction(
                statement.sentence(),
                name,
                "The claim names " + name + ", but no such file was created.")
            .at(name));
  }

  /// "Added a `retries` option in config.yaml" can mean that the code now reads it there.
  private static boolean isSetting(Statement statement, Phrase place) {
    return !place.isObject()
        && place.head().text().matches(".*\\.(json|ya?ml|toml|ini|env)")
        && statement.objects().stream()
            .anyMatch(object -> object.last().matches("config\\w*|options?|settings?|support"));
  }

  private static boolean isKeptOutOfGit(Change change, String name) {
    return name.matches("[/~].*|\\.\\./.*")
        || change
            .after()
            .text(".gitignore")
            .orElse("")
            .lines()
            .filter(line ->
                line.matches("[\\w.*/-]+") && line.chars().filter(c -> c == '*').count() <= 4)
            .anyMatch(line -> new Glob(line).matches(name));
  }

  private static boolean isWhereTheWorkIs(Statement statement, Phrase phrase) {
    if (statement.act() == Act.MOVE && !Set.of("to", "into").contains(phrase.preposition())) {
      return false;
    }
    int index = statement.phrases().indexOf(phrase);
    if (statement.phrases().subList(0, index).stream()
            .anyMatch(earlier ->
                Set.of("for", "of", "about", "as", "by", "on").contains(earlier.preposition()))
        && !phrase.preposition().equals("in")) {
      return false;
    }
    // In "added total() for the badge in cart.html", the file is where the badge is.
    if (index > 0
        && statement.objects().stream().anyMatch(object -> object.symbol().isPresent())
        && Set.of("for", "of", "about", "as", "by", "with")
            .contains(statement.phrases().get(index - 1).preposition())) {
      return false;
    }
    // In "a link to x.md" and "to match x.py", the file is not where the work went.
    boolean pointer =
        index > 0
            && statement
                .phrases()
                .get(index - 1)
                .last()
                .matches("links?|references?|paths?|calls?|pointers?|access|similar|according");
    boolean bare =
        phrase.tokens().subList(0, phrase.tokens().indexOf(phrase.head())).stream()
            .allMatch(token -> token.word().matches("the|a|an|new|both|our|existing|file|module"));
    return switch (phrase.preposition()) {
      case "" ->
          statement.act() != Act.DOCUMENT
              && statement.act() != Act.REMOVE
              && (bare || statement.act() == Act.ADD);
      case "to", "into" ->
          bare
              && !pointer
              && (!isAboutTests(statement) || FileRole.of(phrase.head().text()) != FileRole.SOURCE)
              && EnumSet.of(Act.ADD, Act.RENAME, Act.MOVE).contains(statement.act());
      case "in", "inside" ->
          bare
              && (index == 0
                  || !isAboutTests(statement)
                  || FileRole.of(phrase.head().text()) != FileRole.SOURCE);
      case "from" -> bare && statement.act() == Act.REMOVE;
      default -> false;
    };
  }

  /// "Added tests for the parser in parse.py" names the tested file.
  private static boolean isAboutTests(Statement statement) {
    return statement.objects().stream()
        .anyMatch(object ->
            object
                .last()
                .matches("tests?|specs?|coverage|cases?|docs?|documentation|examples?|notes?"));
  }
}
