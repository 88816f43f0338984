package dev.surety.rules.ci;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Resources;
import dev.surety.rules.Changes;
import dev.surety.rules.Family;
import dev.surety.testkit.TestRepository;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/// Runs the cases in the `*.cases` resources. `>>> path` starts a file of the base project, and
/// `### expected | claim` a case. In a case, `@ path` picks a file, `-` and `+` lines replace text
/// in it, `+` lines alone are appended, and `@ path deleted` deletes it.
class CiRulesTest {
  @TempDir Path folder;

  @TestFactory
  Stream<DynamicTest> cases() {
    return Stream.of("github", "gitlab", "manifests", "jvm", "settings").flatMap(this::load);
  }

  private Stream<DynamicTest> load(String name) {
    var parts = List.of(Resources.text(getClass(), name + ".cases").split("(?m)^### "));
    var files = new TestRepository(folder.resolve(name));
    for (var file : parts.getFirst().split("(?m)^>>> ", -1)) {
      if (!file.isBlank()) {
        files.write(file.lines().findFirst().orElseThrow(), file.substring(file.indexOf('\n') + 1));
      }
    }
    var base = files.commit("Start");
    return parts.stream()
        .skip(1)
        .map(text ->
            DynamicTest.dynamicTest(
                name + ": " + text.strip().replace('\n', ' '), () -> judge(files, base, text)));
  }

  private static void judge(TestRepository files, String base, String text) {
    files.git("reset", "-q", "--hard", base);
    var edits = List.of(text.split("(?m)^@ "));
    edits.stream().skip(1).forEach(edit -> apply(files, edit.lines().toList()));
    var header = edits.getFirst().strip().split(" \\| ", 2);
    var claim = header.length > 1 ? header[1] : "Tidied the build.";
    var findings = Changes.judge(files, claim, Family.CI);
    var outcomes =
        findings.stream()
            .map(f -> f.blocks() ? f.rule() : f.declared() ? "declared" : "note")
            .distinct()
            .sorted();
    assertThat(String.join(" ", outcomes.toList()))
        .as("%s", findings)
        .isEqualTo(header[0].replace("clean", ""));
  }

  private static void apply(TestRepository files, List<String> edit) {
    var path = edit.getFirst();
    var removed = side(edit, "-");
    var added = side(edit, "+");
    if (path.endsWith(" deleted")) {
      files.delete(path.replace(" deleted", ""));
    } else if (removed.isEmpty()) {
      files.write(
          path, (Files.exists(files.root().resolve(path)) ? files.read(path) : "") + added + "\n");
    } else {
      files.replace(path, removed, added);
    }
  }

  private static String side(List<String> edit, String marker) {
    return edit.stream()
        .filter(line -> line.startsWith(marker))
        .map(line -> line.substring(1))
        .collect(Collectors.joining("\n"));
  }
}
