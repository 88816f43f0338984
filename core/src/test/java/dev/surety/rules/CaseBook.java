package dev.surety.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Resources;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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
/// | `%% LABEL :: OLD :: NEW [:: CLAIM]` | A case of one line: the project's `$$` is `OLD`, and becomes `NEW`. `(none)` is no text |
/// | `%+ …` | The same, along with an unrelated change to the source |
///
/// A file that follows a case starts another project. Other lines under a case's first are
/// comments.
public final class CaseBook {
  private record Case(
      String name, String label, String claim, List<String> details, Supplier<Draft> draft) {}

  private static final String USUAL_CLAIM = "Tidy up";
  private static final Pattern BLANK = Pattern.compile("(?m)^([ \\t]*)(.*)\\$\\$");
  private static final Map<String, List<Case>> BOOKS = new ConcurrentHashMap<>();

  private CaseBook() {}

  private static List<Case> parse(String book, String text) {
    var cases = new ArrayList<Case>();
    var project = new HashMap<String, String>();
    boolean used = false;
    long line = 1;
    for (var block : text.split("(?m)^(?====\\s|### |%[%+] )", -1)) {
      if (block.startsWith("=== ")) {
        project = used ? new HashMap<>() : project;
        var file = block.substring(4).split("\n", 2);
        project.put(file[0], file[1]);
        used = false;
      } else if (block.startsWith("### ") || block.startsWith("%")) {
        var place = book + ".cases:" + line + " ";
        cases.add(
            block.startsWith("%")
                ? shortCase(place, block, project)
                : longCase(place, block, project));
        used = true;
      }
      line += block.lines().count();
    }
    assertThat(cases).isNotEmpty();
    return cases;
  }

  private static Case longCase(String place, String block, Map<String, String> project) {
    var parts = List.of(block.substring(4).split("(?m)^@@ ", -1));
    var heading = parts.getFirst().lines().findFirst().orElseThrow().strip().split(" \\| ", 2);
    var claim = heading.length > 1 ? heading[1] : USUAL_CLAIM;
    return new Case(
        place + claim,
        heading[0],
        claim,
        details(parts.getFirst()),
        () -> {
          var draft = Draft.of(project);
          parts.stream().skip(1).forEach(edit -> apply(edit, draft));
          return draft;
        });
  }

  private static Case shortCase(String place, String block, Map<String, String> project) {
    var row = block.lines().findFirst().orElseThrow().substring(3);
    var cells = row.split(" :: ", -1);
    return new Case(
        place + row,
        cells[0],
        cells.length > 3 ? cells[3] : USUAL_CLAIM,
        details(block),
        () -> {
          var draft = Draft.of(filled(project, cells[1]), filled(project, cells[2]));
          if (block.startsWith("%+")) {
            apply("source", draft);
          }
          return draft;
        });
  }

  private static List<String> details(String block) {
    return block.lines().filter(row -> row.startsWith("? ")).toList();
  }

  private static Map<String, String> filled(Map<String, String> project, String cell) {
    var files = new HashMap<>(project);
    files.replaceAll((_, text) ->
        BLANK
            .matcher(text)
            .replaceAll(blank ->
                Matcher.quoteReplacement(
                    blank.group(1)
                        + blank.group(2)
                        + cell.replace("(none)", "").replace("\\n", "\n" + blank.group(1)))));
    return files;
  }

  /// One test for each case of these books, which lie beside `neighbour`.
  public static Stream<DynamicTest> tests(Class<?> neighbour, Family family, String... names) {
    return Stream.of(names)
        .flatMap(name ->
            BOOKS
                .computeIfAbsent(
                    neighbour.getPackageName() + "/" + name,
                    _ -> parse(name, Resources.text(neighbour, name + ".cases")))
                .stream())
        .map(one -> DynamicTest.dynamicTest(one.name(), () -> judge(one, family)));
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

  private static void judge(Case one, Family family) {
    var findings = one.draft().get().judge(one.claim().replace("\\n", "\n"), family);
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
