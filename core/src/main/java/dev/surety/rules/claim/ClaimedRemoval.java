package dev.surety.rules.claim;

import dev.surety.base.FileRole;
import dev.surety.git.FileChange;
import dev.surety.git.Hunk;
import dev.surety.rules.Change;
import dev.surety.rules.Code;
import dev.surety.rules.Finding;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Flags a file, a name or a dependency that the claim says is gone, and that is still there.
final class ClaimedRemoval extends ClaimRule {
  ClaimedRemoval() {
    super("claimed-removal");
  }

  @Override
  Stream<Finding> find(Change change, Statements statements, Diff diff) {
    return statements.with(Act.REMOVE, Act.RENAME).stream()
        .flatMap(statement ->
            statement.objects().stream()
                .flatMap(object -> check(change, statement, object, diff).stream()));
  }

  private Optional<Finding> check(Change change, Statement statement, Phrase object, Diff diff) {
    var head = object.head();
    var verb = statement.act() == Act.RENAME ? "renamed" : "removed";
    // "Removed x from y" leaves x in place everywhere else.
    boolean everywhere =
        statement.phrases().stream()
            .noneMatch(phrase -> Set.of("from", "in", "on", "for").contains(phrase.preposition()));
    if (head.isFile()) {
      boolean gone =
          diff.named(head.text()).stream().anyMatch(file -> file.isDeleted() || file.isRenamed());
      return gone || !everywhere || diff.named(head.text()).stream().anyMatch(FileChange::isAdded)
          ? Optional.empty()
          : diff.existing(head.text()).map(path -> still(statement, head.text(), verb).at(path));
    }
    boolean unlisted =
        object.tokens().size() == 1
            && statement.after("from").stream()
                .anyMatch(list -> list.last().matches("(dev)?dependencies"));
    if (unlisted
        || (object.last().matches("dependency|package|library|crate|gem")
            && object.tokens().indexOf(head) == object.tokens().size() - 2)) {
      boolean touched =
          diff.files(FileRole.MANIFEST)
              .flatMap(Diff::removed)
              .anyMatch(line -> Diff.holds(line, head.text()));
      // A package can also be a folder of the project's own.
      return touched
              || !(everywhere || unlisted)
              || head.text().endsWith("/")
              || change.before().has(head.text())
          ? Optional.empty()
          : Dependency.find(change, head.text())
              .map(found -> still(statement, head.text(), verb).at(found.path(), found.line()));
    }
    // Go's exported names look like words. One counts only if a definition has it.
    boolean plainWord = object.symbol().isEmpty();
    boolean exported =
        everywhere && object.tokens().size() == 1 && head.text().matches("[A-Z][a-z]\\w+");
    if ((plainWord && !exported) || diff.isOpaque()) {
      return Optional.empty();
    }
    var name = head.name();
    var definition =
        Pattern.compile(
            "\\b(def|fn|func|function|class|struct|enum|interface|trait)\\s+(\\([^)]*\\)\\s*|self\\.)?"
                + Pattern.quote(name)
                + "\\b|\\b(public|private|protected|static)\\b[^=(;]*\\s"
                + Pattern.quote(name)
                + "\\s*\\(");
    var removed =
        diff.files()
            .filter(file -> file.role() != FileRole.DOCS)
            .flatMap(Diff::removed)
            .filter(line -> Diff.holds(line, name))
            .toList();
    boolean fileGone =
        diff.files()
            .anyMatch(
                file -> (file.isDeleted() || file.isRenamed()) && Diff.holds(file.oldPath(), name));
    if (fileGone || removed.stream().anyMatch(line -> definition.matcher(line).find())) {
      return Optional.empty();
    }
    boolean untouched =
        removed.isEmpty()
            && diff.files()
                .noneMatch(file -> Diff.removed(file).anyMatch(line -> Diff.holds(line, name)));
    boolean aboutDefinition =
        everywhere
            && !plainWord
            && (statement.act() == Act.RENAME
                || object
                    .text()
                    .matches(
                        "(?i).*\\b(function|method|helper|class|deprecated|unused|dead|obsolete|legacy)\\b.*"));
    if (!untouched && !aboutDefinition) {
      return Optional.empty();
    }
    for (var path : diff.codeContaining(name)) {
      var lines = Hunk.lines(Code.withoutComments(path, change.after().text(path).orElse("")));
      for (int i = 0; i < lines.size(); i++) {
        if (definition.matcher(lines.get(i)).find()) {
          return Optional.of(
              still(statement, head.text(), verb)
                  .at(path, i + 1)
                  .quoting("claim: " + statement.sentence() + "\n" + lines.get(i).strip()));
        }
      }
    }
    return untouched && !plainWord
        ? diff.codeContaining(name).stream()
            .findFirst()
            .map(path -> still(statement, head.text(), verb).at(path))
        : Optional.empty();
  }

  private Finding still(Statement statement, String name, String verb) {
    return contradiction(
        statement.sentence(),
        name,
        "The claim says that " + name + " was " + verb + ", but it is still there.");
  }
}
