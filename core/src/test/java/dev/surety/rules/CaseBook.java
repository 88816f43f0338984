package dev.surety.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Resources;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/// A small project and labelled changes to it, read from a `.cases` resource.
///
/// | A line that starts with | Means |
/// |---|---|
/// | `=== PATH` | A file of the project follows |
/// | `### LABEL \| CLAIM` | A case follows. `\n` breaks the claim's line. See [#label] |
/// | `? FIELD TEXT` | Some finding has this `line`, `path` or `subject`, or this text in its `message`, `evidence` or `remedy`. One finding must fit all of a case's `?` lines |
/// | `? count N` | There are so many findings |
/// | `@@ PATH` | The `-` lines that follow are replaced by the `+` lines, which alone are appended. A line that starts with a space is on both sides |
/// | `@@ delete PATH`, `@@ move FROM TO` | What they say |
/// | `@@ source` | Some unrelated change to the source |
/// | `@@ commit [DAYS MESSAGE]` | The edits so far are history, and not part of the change |
public final class CaseBook {
  private record Case(
      String name, String label, String claim, List<String> details, List<String> edits) {}

  private static final Map<String, CaseBook> BOOKS = new ConcurrentHashMap<>();

  private final Map<String, String> project = new HashMap<>();
  private final List<Case> cases = new ArrayList<>();

  private CaseBook(String name, String text) {
    var sections = text.split("(?m)^### ", -1);
    Stream.of(sections[0].split("(?m)^=== ", -1))
        .skip(1)
        .map(file -> file.split("\n", 2))
        .forEach(file -> project.put(file[0], file[1]));
    long line = 1 + sections[0].lines().count();
    for (var section : List.of(sections).subList(1, sections.length)) {
      var parts = List.of(section.split("(?m)^@@ ", -1));
      var top = parts.getFirst().strip().lines().toList();
      var heading = top.getFirst().split(" \\| ", 2);
      var claim = heading.length > 1 ? heading[1] : "Tidy up";
      cases.add(
          new Case(
              name + ".cases:" + line + " " + claim,
              heading[0],
              claim.replace("\\n", "\n"),
              top.stream().filter(row -> row.startsWith("? ")).toList(),
              parts.subList(1, parts.size())));
      line += section.lines().count();
    }
    assertThat(cases).isNotEmpty();
  }

  /// One test for each case of these books, which lie beside `neighbour`.
  public static Stream<DynamicTest> tests(Class<?> neighbour, Family family, String... names) {
    return Stream.of(names)
        .flatMap(name -> {
          var book =
              BOOKS.computeIfAbsent(
                  neighbour.getPackageName() + "/" + name,
                  _ -> new CaseBook(name, Resources.text(neighbour, name + ".cases")));
          return book.cases.stream()
              .map(one -> DynamicTest.dynamicTest(one.name(), () -> book.judge(one, family)));
        });
  }

  /// The rules that block, in order. When none does, `declared:RULE` and `note:RULE`, or `silent`.
  public static String label(List<Finding> findings) {
    boolean blocked = findings.stream().anyMatch(Finding::blocks);
    var labels =
        findings.stream()
            .filter(finding -> finding.blocks() == blocked)
            .map(finding ->
                (blocked ? "" : finding.declared() ? "declared:" : "note:") + finding.rule())
            .distinct()
            .sorted()
            .toList();
    return labels.isEmpty() ? "silent" : String.join(" ", labels);
  }

  private void judge(Case one, Family family) {
    var draft = Draft.of(project);
    one.edits().forEach(edit -> apply(edit, draft));
    var findings = draft.judge(one.claim(), family);
    assertThat(label(findings)).as("%s: %s", one.name(), findings).isEqualTo(one.label());
    if (!one.details().isEmpty()) {
      assertThat(findings)
          .as("%s: %s", one.name(), one.details())
          .anyMatch(finding ->
              one.details().stream().allMatch(row -> fits(finding, findings.size(), row)));
    }
  }

  private static boolean fits(Finding finding, int count, String detail) {
    var words = detail.split(" ", 3);
    var text = words[2].replace("\\n", "\n");
    return switch (words[1]) {
      case "count" -> text.equals(String.valueOf(count));
      case "line" -> text.equals(String.valueOf(finding.line()));
      case "path" -> text.equals(finding.path());
      case "subject" -> text.equals(finding.subject());
      case "message" -> finding.message().contains(text);
      case "evidence" -> finding.evidence().contains(text);
      case "remedy" -> finding.remedy().contains(text);
      default -> throw new IllegalArgumentException(detail);
    };
  }

  private static void apply(String edit, Draft draft) {
    var words = edit.lines().findFirst().orElseThrow().split(" ", 3);
    switch (words[0]) {
      case "source" -> draft.write("src/limits.properties", "retries=3\n");
      case "delete" -> draft.delete(words[1]);
      case "move" -> draft.move(words[1], words[2]);
      case "commit" ->
          draft.commit(
              words.length > 2 ? words[2] : "Extend the project",
              Duration.ofDays(words.length > 1 ? Long.parseLong(words[1]) : 90));
      default -> {
        if (side(edit, '-').isEmpty()) {
          draft.append(words[0], side(edit, '+') + "\n");
        } else {
          draft.replace(words[0], side(edit, '-'), side(edit, '+'));
        }
      }
    }
  }

  private static String side(String edit, char marker) {
    return edit.lines()
        .skip(1)
        .filter(line -> line.indexOf(marker) == 0 || line.startsWith(" "))
        .map(line -> line.substring(1))
        .collect(Collectors.joining("\n"));
  }
}
