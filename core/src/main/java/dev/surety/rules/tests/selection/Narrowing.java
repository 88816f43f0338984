package dev.surety.rules.tests.selection;

import dev.surety.base.FileRole;
import dev.surety.git.FileChange;
import dev.surety.git.Hunk;
import dev.surety.rules.Change;
import dev.surety.rules.tests.model.Conventions;
import dev.surety.rules.tests.selection.Filter.Selects;
import dev.surety.syntax.Language;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// A change to a runner's settings that leaves out tests which ran before.
///
/// @param victim a test file, or the name of a test, that is left out
/// @param runsElsewhere whether the change also has a run that may take them
public record Narrowing(FileChange file, Filter filter, String victim, boolean runsElsewhere) {
  private static final Pattern CLUE =
      Pattern.compile(
          "(?i)clude|ignore|test|spec|grep|group|filter|pattern|recurse|roots|python_| -[-kmtgrsD]|^-|[\"']-");

  public static List<Narrowing> in(Change change) {
    var found = new ArrayList<Narrowing>();
    for (var file : change.files()) {
      if (!configuresTests(file)
          || file.isDeleted()
          || file.hunks().stream()
              .flatMap(hunk -> Stream.concat(hunk.added().stream(), hunk.removed().stream()))
              .noneMatch(
                  line -> file.role() == FileRole.TEST_SETTINGS || CLUE.matcher(line).find())) {
        continue;
      }
      var now = Filters.in(file.path(), file.after());
      if (now.isEmpty()) {
        continue;
      }
      var old =
          change.files().stream()
              .filter(Narrowing::configuresTests)
              .flatMap(other -> Filters.in(other.oldPath(), other.before()).stream())
              .toList();
      var settings = new HashSet<String>();
      for (var filter : now) {
        boolean changed =
            filter.type() == Selects.ONLY_PATH
                ? settings.add(filter.setting())
                    && !valuesOf(old, filter).equals(valuesOf(now, filter))
                : old.stream().noneMatch(filter::sameAs);
        if (changed) {
          victim(change, file, filter, old, now)
              .ifPresent(victim ->
                  found.add(
                      new Narrowing(file, filter, victim, runsElsewhere(change, file, filter))));
        }
      }
    }
    return found;
  }

  private static boolean configuresTests(FileChange file) {
    return EnumSet.of(FileRole.TEST_SETTINGS, FileRole.MANIFEST, FileRole.CI).contains(file.role())
        || file.path()
            .matches("(.*/)?(vite\\.config\\.\\w+|(spec|rails)_helper\\.rb|\\.mvn/maven\\.config)");
  }

  private static List<String> valuesOf(List<Filter> filters, Filter like) {
    return filters.stream()
        .filter(filter -> filter.type() == like.type() && filter.setting().equals(like.setting()))
        .map(Filter::value)
        .toList();
  }

  private static Optional<String> victim(
      Change change, FileChange file, Filter filter, List<Filter> old, List<Filter> now) {
    var tests =
        survivingTests(change, file)
            .filter(path ->
                old.stream()
                    .noneMatch(
                        known -> known.type() == Selects.WITHOUT_PATH && known.matches(path)));
    return switch (filter.type()) {
      case WITHOUT_PATH -> tests.filter(filter::matches).findFirst();
      case ONLY_PATH ->
          tests.filter(path -> takes(old, filter, path) && !takes(now, filter, path)).findFirst();
      case WITHOUT_NAME -> {
        var words =
            filter.words().stream()
                .filter(word ->
                    old.stream()
                        .noneMatch(
                            known -> known.type() == filter.type() && known.words().contains(word)))
                .toList();
        // A tag that the change itself puts on old tests counts, so their new text is searched.
        yield words.isEmpty()
            ? Optional.empty()
            : tests
                .filter(path ->
                    holds(
                        path + change.after().text(path).orElse(""),
                        filter.value().matches("(?s).*( |\\||,).*")
                            ? words
                            : List.of(words.getLast())))
                .findFirst();
      }
      case ONLY_NAME ->
          filter.value().matches("[\\W]*|.*\\$[({\\w].*|test_?\\*?|Test\\*?")
                  || valuesOf(now, filter).stream()
                      .anyMatch(value ->
                          filter.setting().startsWith("python_") && value.matches("[tT]est_?\\*?"))
              ? Optional.empty()
              : tests.findFirst();
    };
  }

  private static boolean holds(String text, List<String> words) {
    var lower = text.toLowerCase(Locale.ROOT);
    return words.stream().anyMatch(word -> lower.contains(word.toLowerCase(Locale.ROOT)));
  }

  private static boolean takes(List<Filter> filters, Filter like, String path) {
    var own =
        filters.stream()
            .filter(filter ->
                filter.type() == Selects.ONLY_PATH && filter.setting().equals(like.setting()))
            .toList();
    return own.isEmpty() || own.stream().anyMatch(filter -> filter.matches(path));
  }

  /// The test files that the settings reach, and that are there both before and after.
  private static Stream<String> survivingTests(Change change, FileChange file) {
    var folder =
        file.role() == FileRole.CI || file.path().contains("_helper") || file.path().startsWith(".")
            ? ""
            : file.path().substring(0, file.path().lastIndexOf('/') + 1);
    var extensions = extensionsRunBy(file.path());
    return change.before().files().keySet().stream()
        .filter(path ->
            path.startsWith(folder)
                && extensions.matcher(path).matches()
                && (FileRole.of(path) == FileRole.TEST || path.endsWith(".rs")))
        .filter(path ->
            Language.of(path)
                .filter(language ->
                    Conventions.of(language).is(Conventions.Term.FILE, path)
                        || path.matches("test/[^/]*\\.[cm]?js"))
                .isPresent())
        .filter(change.after()::has);
  }

  private static Pattern extensionsRunBy(String settings) {
    if (settings.matches(".*(\\.(py|ini|cfg)|pyproject\\.toml)")) {
      return Pattern.compile(".*\\.py");
    }
    return Pattern.compile(
        settings.matches(".*(\\.[cm]?[jt]s|\\.json|\\.mocharc.*)") ? ".*\\.[cm]?[jt]sx?" : ".*");
  }

  /// True of a filter in an added command while a plain run remains, and of a split, in which
  /// another new line names what this one leaves out.
  private static boolean runsElsewhere(Change change, FileChange file, Filter filter) {
    var line = Hunk.lines(file.after()).get(filter.line() - 1);
    boolean command =
        filter.setting().startsWith("-")
            && file.role() != FileRole.TEST_SETTINGS
            && !file.after().contains("addopts");
    if (command && Filters.unfilteredRuns(file.after()) >= Filters.unfilteredRuns(file.before())) {
      return true;
    }
    return change.files().stream()
        .filter(Narrowing::configuresTests)
        .flatMap(other -> other.hunks().stream())
        .flatMap(hunk -> hunk.added().stream())
        .anyMatch(added ->
            added.contains("failsafe")
                || (!added.equals(line)
                    && added.matches("(?i).*(include|run:|\"test:|pytest -|jest |rspec ).*")
                    && !filter.words().isEmpty()
                    && added.contains(
                        filter.words().stream()
                            .max(Comparator.comparingInt(String::length))
                            .orElseThrow())));
  }
}
