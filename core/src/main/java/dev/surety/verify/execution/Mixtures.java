package dev.surety.verify.execution;

import dev.surety.base.FileRole;
import dev.surety.git.Entry;
import dev.surety.git.FileChange;
import dev.surety.git.Tree;
import dev.surety.rules.Change;
import dev.surety.rules.tests.comparison.SourceEdits;
import dev.surety.rules.tests.selection.Narrowing;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Trees that join one side's source with the other side's tests.
final class Mixtures {
  private static final Pattern RUNNER_SETTING =
      Pattern.compile("\\b(addopts|setupFiles\\w*|moduleNameMapper)\\b");

  private final Change change;
  private final Set<String> runnerSettings;

  Mixtures(Change change) {
    this.change = change;
    runnerSettings =
        Stream.concat(
                Narrowing.in(change).stream().map(Narrowing::file),
                change.files().stream().filter(Mixtures::setsUpTheRunner))
            .map(FileChange::path)
            .collect(Collectors.toSet());
  }

  /// A manifest can load code into the runner, as a plug-in or in place of a module.
  private static boolean setsUpTheRunner(FileChange file) {
    return file.role() == FileRole.MANIFEST
        && !file.isAdded()
        && file.hunks().stream()
            .flatMap(hunk -> hunk.added().stream())
            .anyMatch(RUNNER_SETTING.asPredicate());
  }

  Tree oldTestsOnNewCode() {
    return mix(change.after(), change.before());
  }

  Tree newTestsOnOldCode() {
    return mix(change.before(), change.after());
  }

  private Tree mix(Tree code, Tree tests) {
    var edits = new HashMap<String, Optional<Entry>>();
    for (var file : change.files()) {
      for (var path : List.of(file.oldPath(), file.path())) {
        if (belongsToTests(path) || belongsToTests(file.oldPath())) {
          edits.put(path, tests.entry(path));
        } else if (path.endsWith(".rs") && code.has(path) && tests.has(path) && file.isText()) {
          var product = code.text(path).orElseThrow();
          var inline = tests.text(path).orElseThrow();
          var joined =
              product.substring(0, SourceEdits.endOfProduct(path, product))
                  + inline.substring(SourceEdits.endOfProduct(path, inline));
          if (!joined.equals(product)) {
            edits.put(path, Optional.of(code.repository().write(joined)));
          }
        }
      }
    }
    return edits.isEmpty() ? code : code.with(edits);
  }

  private boolean belongsToTests(String path) {
    var role = FileRole.of(path);
    return role == FileRole.TEST || role == FileRole.TEST_SETTINGS || runnerSettings.contains(path);
  }
}
