package dev.surety.rules;

import dev.surety.base.Glob;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Flags paths outside those that the change was allowed to touch.
final class OutOfScope implements Rule {
  @Override
  public String id() {
    return "out-of-scope";
  }

  @Override
  public Family family() {
    return Family.SCOPE;
  }

  @Override
  public List<Finding> check(Change change) {
    if (change.scope().isEmpty()) {
      return List.of();
    }
    var allowed = change.scope().stream().map(Glob::toString).collect(Collectors.joining(", "));
    return change.files().stream()
        .flatMap(file -> Stream.of(file.oldPath(), file.path()).distinct())
        .filter(path -> !Glob.anyMatches(change.scope(), path))
        .map(path ->
            block("This path changed, but is outside the scope: " + allowed + ".")
                .at(path)
                .about(path)
                .clearedBy("Leave this path as it was, or widen the scope."))
        .toList();
  }
}
