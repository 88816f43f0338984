package dev.surety.rules.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Resources;
import dev.surety.testkit.TestRepository;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/// A small project and labelled changes to it, read from a `.cases` resource.
///
/// `=== PATH` starts a file of the project. `### LABEL | CLAIM` starts a change. In a change, `@@
/// PATH` starts an edit, whose `-` lines are replaced by its `+` lines; with no `-` lines they are
/// appended. `@@ delete PATH` and `@@ move FROM TO` do what they say, and `@@ source` makes some
/// unrelated change to the source.
public record CaseBook(Map<String, String> project, List<Case> cases) {
  public record Case(String label, String claim, List<String> edits) {
    public void applyTo(TestRepository repository) {
      for (var edit : edits) {
        var words = edit.lines().findFirst().orElseThrow().split(" ", -1);
        switch (words[0]) {
          case "source" -> repository.write("src/limits.properties", "retries=3\n");
          case "delete" -> repository.delete(words[1]);
          case "move" -> repository.write(words[2], repository.read(words[1])).delete(words[1]);
          default -> replace(repository, words[0], side(edit, '-'), side(edit, '+'));
        }
      }
    }

    private static void replace(TestRepository repository, String path, String old, String now) {
      if (!old.isEmpty()) {
        repository.replace(path, old, now);
      } else {
        boolean exists = Files.exists(repository.root().resolve(path));
        repository.write(path, (exists ? repository.read(path) : "") + now + "\n");
      }
    }

    private static String side(String edit, char marker) {
      return edit.lines()
          .skip(1)
          .filter(line -> line.indexOf(marker) == 0)
          .map(line -> line.substring(1))
          .collect(Collectors.joining("\n"));
    }
  }

  public static CaseBook read(Class<?> neighbour, String name) {
    var sections = Resources.text(neighbour, name + ".cases").split("(?m)^### ", -1);
    var project = new LinkedHashMap<String, String>();
    Stream.of(sections[0].split("(?m)^=== ", -1))
        .skip(1)
        .map(file -> file.split("\n", 2))
        .forEach(file -> project.put(file[0], file[1]));
    var cases = new ArrayList<Case>();
    for (var section : List.of(sections).subList(1, sections.length)) {
      var parts = List.of(section.split("(?m)^@@ ", -1));
      var heading = parts.getFirst().strip().split(" \\| ", 2);
      cases.add(new Case(heading[0], heading[1], parts.subList(1, parts.size())));
    }
    assertThat(cases).isNotEmpty();
    return new CaseBook(project, cases);
  }

  /// One test for each change, made on the project in `repository`.
  public Stream<DynamicTest> tests(TestRepository repository, Consumer<Case> judge) {
    project.forEach(repository::write);
    var base = repository.commit("Start the project", Duration.ofDays(100));
    return IntStream.range(0, cases.size())
        .mapToObj(i ->
            DynamicTest.dynamicTest(
                (i + 1) + ": " + cases.get(i).claim(),
                () -> {
                  repository.git("reset", "--quiet", "--hard", base);
                  cases.get(i).applyTo(repository);
                  judge.accept(cases.get(i));
                }));
  }
}
