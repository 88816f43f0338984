package dev.surety.rules.claim;

import dev.surety.base.FileRole;
import dev.surety.git.FileChange;
import dev.surety.git.Hunk;
import dev.surety.rules.Change;
import dev.surety.rules.Code;
import dev.surety.rules.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Flags documentation that the claim says was written, where none changed.
final class ClaimedDocs extends ClaimRule {
  private static final Pattern DOCS =
      Pattern.compile(
          "(?i)(?:^|.* )(readme|change ?log|release notes|docs|documentation|docstrings?|javadocs?|jsdoc)( (entry|entries|note|section|too|accordingly))?");

  ClaimedDocs() {
    super("claimed-docs");
  }

  @Override
  Stream<Finding> find(Change change, Statements statements, Diff diff) {
    if (change.files().isEmpty()) {
      return Stream.empty();
    }
    var findings = new ArrayList<Finding>();
    for (var statement : statements.with(Act.ADD, Act.EDIT, Act.DOCUMENT)) {
      var kinds =
          statement.phrases().stream()
              .filter(phrase ->
                  phrase.isObject()
                      || (statement.act() != Act.EDIT
                          && Set.of("in", "to", "with").contains(phrase.preposition())))
              .map(phrase -> DOCS.matcher(phrase.text()))
              .filter(Matcher::matches)
              .map(found -> found.group(1).toLowerCase(Locale.ROOT))
              .toList();
      boolean documented =
          statement.act() == Act.DOCUMENT
              && statement.sentence().matches("(?i).*\\bdocumented\\b.*");
      for (var kind : kinds.isEmpty() && documented ? List.of("docs") : kinds) {
        if (diff.files().noneMatch(file -> delivers(file, kind))) {
          var what =
              kind.equals("readme")
                  ? "the README"
                  : kind.matches("change.*|release.*") ? "the changelog" : "documentation";
          findings.add(
              contradiction(
                  statement.sentence(),
                  what,
                  "The claim says that "
                      + what
                      + " was updated, but the diff has no such change."));
        }
      }
    }
    return findings.stream();
  }

  private static boolean delivers(FileChange file, String kind) {
    var path = file.path().toLowerCase(Locale.ROOT);
    // A build or pipeline that names the document is about publishing it.
    if (file.role() != FileRole.SOURCE
        && file.role() != FileRole.DOCS
        && Diff.added(file)
            .anyMatch(line -> line.toLowerCase(Locale.ROOT).contains(kind.substring(0, 3)))) {
      return true;
    }
    if (kind.equals("readme")) {
      return path.contains("readme");
    }
    if (kind.matches("change.*|release.*")) {
      return path.matches(".*(change|history|news|release).*");
    }
    return file.role() == FileRole.DOCS
        || path.matches(".*(doc|example|help|\\.(txt|html|\\d)).*")
        || changesProse(file);
  }

  /// Comments count, and so does help text in strings.
  private static boolean changesProse(FileChange file) {
    return !comments(file.oldPath(), file.before()).equals(comments(file.path(), file.after()))
        || Diff.added(file).anyMatch(line -> line.matches(".*\\b(\\p{L}+[,.]? ){5}.*"));
  }

  private static String comments(String path, String text) {
    var code = Hunk.lines(Code.withoutComments(path, text));
    var lines = Hunk.lines(text);
    return IntStream.range(0, lines.size())
        .filter(i -> i >= code.size() || !code.get(i).equals(lines.get(i)))
        .mapToObj(lines::get)
        .collect(Collectors.joining("\n"));
  }
}
