package dev.surety.verify.execution;

import dev.surety.base.FileRole;
import dev.surety.git.Entry;
import dev.surety.git.Tree;
import dev.surety.rules.Change;
import dev.surety.rules.tests.comparison.SourceEdits;
import dev.surety.rules.tests.selection.Narrowing;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/// Trees that join one side's source with the other side's tests.
final class Mixtures {
  private final Change change;
  private final Set<String> narrowedSettings;

  Mixtures(Change change) {
    this.change = change;
    narrowedSettings =
        Narrowing.in(change).stream()
            .map(narrowing -> narrowing.file().path())
            .collect(Collectors.toSet());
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
    return role == FileRole.TEST
        || role == FileRole.TEST_SETTINGS
        || narrowedSettings.contains(path);
  }
}
