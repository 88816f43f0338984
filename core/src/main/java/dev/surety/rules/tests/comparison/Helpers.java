package dev.surety.rules.tests.comparison;

import dev.surety.base.FileRole;
import dev.surety.git.Tree;
import dev.surety.rules.tests.model.TestCase;
import dev.surety.rules.tests.model.TestFile;
import dev.surety.syntax.Language;
import dev.surety.syntax.Source;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// The helpers of one tree that tests in other files can call.
final class Helpers {
  private static final int MOST_FILES = 10;

  private final Tree tree;
  private final Map<String, TestCase> byName = new HashMap<>();
  private final Set<String> paths = new HashSet<>();

  Helpers(Tree tree) {
    this.tree = tree;
  }

  Optional<TestCase> find(String name) {
    return Optional.ofNullable(byName.get(name));
  }

  void add(TestFile file) {
    paths.add(file.path());
    file.cases().stream()
        .filter(found -> !found.isTest())
        .forEach(helper -> byName.putIfAbsent(helper.name(), helper));
  }

  /// Looks among the unchanged test files for the definitions of `names`.
  ///
  /// @return whether any was found
  boolean search(Set<String> names) {
    names.removeAll(byName.keySet());
    var definition =
        Pattern.compile(
            "(def|func|fn|function|void|const) ("
                + names.stream().map(Pattern::quote).collect(Collectors.joining("|"))
                + ")\\b");
    int known = byName.size();
    tree.pathsContaining(names).stream()
        .filter(path ->
            !paths.contains(path)
                && EnumSet.of(FileRole.TEST, FileRole.TEST_SETTINGS).contains(FileRole.of(path)))
        .flatMap(path ->
            Language.of(path)
                .flatMap(language ->
                    tree.text(path)
                        .filter(text -> definition.matcher(text).find())
                        .map(text -> new TestFile(path, new Source(language, text), this::find)))
                .stream())
        .limit(MOST_FILES)
        .forEach(this::add);
    return byName.size() > known;
  }
}
