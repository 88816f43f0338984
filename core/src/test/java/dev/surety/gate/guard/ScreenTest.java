package dev.surety.gate.guard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Json;
import dev.surety.testkit.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ScreenTest {
  private static final Path SCRIPT = Path.of("../lib/hook.sh").toAbsolutePath();

  @TempDir Path folder;

  @Test
  void theScriptHoldsTheGuardsWords() throws IOException {
    var function = "%s() { case $1 in %s) ;; *) return 1 ;; esac; }";

    assertThat(Files.readAllLines(SCRIPT))
        .as("lib/hook.sh is stale: put the lines that were not found in place of its own")
        .contains(
            function.formatted("has_word", Screen.pattern(Screen.WORDS)),
            function.formatted("has_disguise", Screen.pattern(Screen.DISGUISES)));
  }

  @Test
  void neverPassesWhatTheGuardWouldJudge() throws IOException {
    var random = new Random(7);
    var lines = new ArrayList<>(Lines.merging());
    lines.addAll(Lines.harmless());
    for (var line : List.copyOf(lines)) {
      for (int i = 0; i < 8; i++) {
        lines.add(disguised(line, random));
      }
    }
    var judged =
        lines.stream()
            .filter(line -> !CommandReader.read(line, folder, folder).acts().isEmpty())
            .toList();

    assertThat(judged)
        .filteredOn(line -> Screen.WORDS.stream().noneMatch(line::contains))
        .hasSizeGreaterThan(300);
    assertThat(passed(judged)).isEmpty();
  }

  @Test
  void passesEverydayCommands() throws IOException {
    var everyday =
        List.of(
            "ls -la",
            "git status --short",
            "git diff main...HEAD | head -50",
            "npm ci && npm test",
            "git commit -am \"Fix the parser\"",
            "grep -rn 'TODO' src/",
            "cd web\npytest -q 2>&1 | tail",
            "sed -n '1,80p' README.md",
            "find . -name '*.java'",
            "cat .github/workflows/ci.yml");

    assertThat(passed(everyday)).isEqualTo(everyday);
  }

  /// Spells each of the screen's words in another way that the shell reads the same.
  private static String disguised(String line, Random random) {
    var result = line;
    for (var word : Screen.WORDS) {
      int cut = 1 + random.nextInt(word.length() - 1);
      var left = word.substring(0, cut);
      var right = word.substring(cut);
      var spellings =
          List.of(
              "%s''%s",
              "%s\"\"%s",
              "'%s'%s",
              "%s\"%s\"",
              "\"%s\"'%s'",
              "%s\\%s",
              "%s\\\n%s",
              "%s$(echo %s)",
              "%s`printf -- %s`",
              "%s$'%s'",
              "%s{%2$s,%2$s}");
      result =
          result.replace(
              word, spellings.get(random.nextInt(spellings.size())).formatted(left, right));
    }
    return result;
  }

  /// The commands for which the real script would start no JVM.
  private List<String> passed(List<String> commands) throws IOException {
    var payloads =
        commands.stream().map(command -> Json.write(Map.of("command", command))).toList();
    var file = Files.write(folder.resolve("payloads"), payloads).toString();
    var loop =
        ". \"$0\"; n=0; while IFS= read -r call; do has_word \"$call\" || has_disguise \"$call\" || echo $n; n=$((n + 1)); done <\"$1\"";
    return Transcript.of(folder, Map.of(), "/bin/sh", "-c", loop, SCRIPT.toString(), file)
        .check()
        .out()
        .lines()
        .map(n -> commands.get(Integer.parseInt(n)))
        .toList();
  }
}
