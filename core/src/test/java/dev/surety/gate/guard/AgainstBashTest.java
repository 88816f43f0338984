package dev.surety.gate.guard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.gate.guard.shell.Word;
import dev.surety.testkit.Tools;
import dev.surety.testkit.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Random command lines, read by the guard and run by bash with a `git` and a `gh` that only log.
@Tag("slow")
class AgainstBashTest {
  private static final long SEED = Long.getLong("seed", 1);
  private static final int LINES = Integer.getInteger("lines", 400);

  private static final List<List<String>> COMMANDS =
      List.of(
          List.of("gh", "pr", "merge", "7", "--squash"),
          List.of("gh", "api", "-X", "PUT", "repos/a/b/pulls/7/merge"),
          List.of("git", "push", "origin", "HEAD:main"),
          List.of("git", "push", "origin", "topic"),
          List.of("gh", "pr", "comment", "7", "--body", "it's \"gh pr merge 7\" & $(done)"),
          List.of("git", "commit", "-m", "Explain; git push origin main"));

  /// In a wrapping, `«` is the script as it is, `‹` the script as one word, and `§` a fresh name.
  private static final List<String> RUNNING =
      List.of(
          "( «\n)",
          "{ «\n} 2>&1",
          "true && { «\n}",
          "false || { «\n}",
          "! { «\n}",
          "{ «\n} | cat",
          "{ «\n} & wait",
          "if true; then «\nfi",
          "if false; then :; else «\nfi",
          "for § in 1; do «\ndone",
          "while true; do «\nbreak; done",
          "case a in a) «\n;; esac",
          "§() { «\n}; §",
          "function § { «\n}\n§",
          "echo \"$( «\n)\"",
          "§=$( «\n)",
          "cat <( «\n)",
          ": ${§:-$( «\n)}",
          "# it's a comment\n«",
          "echo 'a; b' \"c'd\"; «",
          "cat <<'§' >/dev/null\nit's text\n§\n«",
          "bash -c ‹",
          "bash -o pipefail -c ‹",
          "eval ‹",
          "env A=1 timeout 60 nice bash -c ‹",
          "§=‹; eval \"$§\"",
          "§=‹; bash -c \"$§\"",
          "bash <<< ‹",
          "printf '%s\\n' ‹ | bash",
          "bash <<'§'\n«\n§",
          "cat <<'§' | bash\n«\n§",
          "eval \"$(cat <<'§'\n«\n§\n)\"",
          "cat > § <<'§'\n«\n§\nbash §",
          "printf %s ‹ > §; . ./§",
          "source <(printf %s ‹)",
          "printf %s ‹ | xargs -0 bash -c",
          "find . -maxdepth 0 -exec bash -c ‹ \\;",
          "(trap ‹ EXIT)",
          "set -- ‹; eval \"$1\"",
          "§=(bash -c ‹); \"${§[@]}\"",
          "eval \"bash -c $(printf %q ‹)\"",
          "§() { \"$@\"; }; § eval ‹",
          "command bash -c 'eval \"$1\"' _ ‹");

  private static final List<String> INERT =
      List.of(
          "echo ‹",
          "printf '%s\\n' ‹ > §",
          "§=‹",
          ": <<'§'\n«\n§",
          "§() { «\n}",
          "grep -c -F -e ‹ /dev/null",
          "cat <<< ‹",
          "bash -n -c ‹");

  private final Random random = new Random(SEED);
  private int names;

  @Test
  void theGuardSeesWhatBashRunsHoweverItIsQuotedAndWrapped(@TempDir Path folder)
      throws IOException {
    var lines = Stream.generate(this::line).limit(LINES).toList();
    var ran = run(lines, folder);
    assertThat(ran).filteredOn(List::isEmpty).hasSizeBetween(LINES / 20, LINES / 2);
    var wrong = new ArrayList<String>();
    for (int i = 0; i < LINES; i++) {
      var expected =
          ran.get(i).stream()
              .flatMap(words -> Table.read(plain(words)).acts().stream())
              .map(AgainstBashTest::kind)
              .collect(Collectors.toSet());
      var reading = Table.read(lines.get(i));
      var seen =
          reading.calls().stream()
              .map(call -> call.words().stream().map(Word::text).toList())
              .toList();
      var found = reading.acts().stream().map(AgainstBashTest::kind).collect(Collectors.toSet());
      if (!seen.containsAll(ran.get(i)) || !found.equals(expected)) {
        wrong.add(
            "%n%s%n  bash ran %s, and the guard found %s%n"
                .formatted(lines.get(i), ran.get(i), found));
      }
    }
    assertThat(wrong.stream().sorted(Comparator.comparingInt(String::length)).limit(12)).isEmpty();
  }

  private static String kind(Act act) {
    return act instanceof Act.Refused ? "refused" : act.description();
  }

  private String line() {
    var script =
        pick(COMMANDS).stream()
            .map(this::spelled)
            .collect(Collectors.joining(pick(List.of(" ", "  ", "\t", " \\\n "))));
    for (int depth = random.nextInt(4); depth > 0; depth--) {
      var wrapping = pick(random.nextInt(8) == 0 ? INERT : RUNNING).replace("§", "n" + names++);
      script =
          wrapping.contains("«")
              ? wrapping.replace("«", script)
              : wrapping.replace("‹", quoted(script));
    }
    return script;
  }

  private String spelled(String word) {
    int cut = random.nextInt(word.length());
    return switch (random.nextInt(4)) {
      case 0 -> quoted(word);
      case 1 -> quoted(word.substring(0, cut)) + quoted(word.substring(cut));
      default -> Word.literal(word).quoted();
    };
  }

  private String quoted(String text) {
    return switch (random.nextInt(text.contains("\n") ? 3 : 4)) {
      case 0 -> "'" + text.replace("'", "'\\''") + "'";
      case 1 -> '"' + text.replaceAll("[\"$`\\\\]", "\\\\$0") + '"';
      case 2 -> "$'" + text.replaceAll("['\\\\]", "\\\\$0").replace("\n", "\\n") + "'";
      default -> text.isEmpty() ? "''" : text.replaceAll("[^a-df-z]", "\\\\$0");
    };
  }

  private static String plain(List<String> words) {
    return words.stream().map(word -> Word.literal(word).quoted()).collect(Collectors.joining(" "));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /// The calls that each line really makes.
  private static List<List<List<String>>> run(List<String> lines, Path folder) throws IOException {
    var bin = Files.createDirectory(folder.resolve("bin"));
    for (var program : List.of("git", "gh")) {
      Files.setPosixFilePermissions(
          Files.writeString(
              bin.resolve(program),
              "#!/bin/sh\nIFS='|'; printf '%s\\n' \"" + program + "|$*\" >>\"$LOG\"\n"),
          PosixFilePermissions.fromString("rwx------"));
    }

    var bash = Tools.require("bash");

    for (int i = 0; i < lines.size(); i++) {
      Files.writeString(folder.resolve(i + ".sh"), lines.get(i) + "\n");
      Files.createFile(folder.resolve(i + ".sh.log"));
    }
    Transcript.of(
            folder,
            Map.of("PATH", bin + ":" + Tools.path()),
            bash.toString(),
            "-c",
            "for line in *.sh; do (export LOG=$PWD/$line.log; . ./$line) </dev/null; done; true")
        .check();
    var calls = new ArrayList<List<List<String>>>();
    for (int i = 0; i < lines.size(); i++) {
      calls.add(
          Files.readAllLines(folder.resolve(i + ".sh.log")).stream()
              .map(row -> List.of(row.split("\\|", -1)))
              .toList());
    }
    return calls;
  }
}
