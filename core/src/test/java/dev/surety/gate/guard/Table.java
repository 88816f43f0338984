package dev.surety.gate.guard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.gate.guard.shell.Call;
import dev.surety.gate.guard.shell.Word;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Checks rows of the form `LINE ⇒ RESULT`, read in /repo. In a line ⏎ is a line break, ⇥ a tab and
/// ＼ a backslash. In a result … is what is known only at run time.
final class Table {
  static final Path HERE = Path.of("/repo");
  static final Path HOME = Path.of("/home/dev");

  private Table() {}

  /// The result is the arguments of each call of `gh`.
  static void calls(String rows) {
    check(
        rows,
        reading ->
            reading.calls().stream()
                .filter(call -> call.program().equals("gh"))
                .map(call -> new Call(call.words(), "").typed().replaceFirst("^\\S+ ?", "")));
  }

  /// The result is what concerns the guard.
  static void acts(String rows) {
    check(rows, reading -> reading.acts().stream().map(Table::shown));
  }

  static CommandReader.Reading read(String line) {
    return CommandReader.read(line, HERE, HOME);
  }

  static String shown(Act act) {
    var text =
        switch (act) {
          case Act.Merge merge -> "merge " + shown(merge.target()) + " at " + merge.pin();
          case Act.Review review -> "review " + shown(review.target());
          case Act.Push push ->
              "push "
                  + push.remote()
                  + " "
                  + String.join(" ", push.refspecs())
                  + push.checkedOut().map(branch -> " on " + branch).orElse("")
                  + place(push.directory());
          case Act.Waiver waiver ->
              act.description()
                  + (waiver.namesApprover() ? " in a name" : "")
                  + place(waiver.directory());
          case Act.Write _, Act.SignOff _, Act.Refused _ -> act.description();
        };
    return text.replace(Word.UNKNOWN, "…").replaceAll(" +", " ").strip();
  }

  private static String shown(Act.Target target) {
    return target.forge()
        + " "
        + target.repository()
        + " "
        + target.request()
        + (target.variables().isEmpty() ? "" : " " + target.variables())
        + place(target.directory());
  }

  private static String place(Optional<Path> directory) {
    return directory.map(path -> path.equals(HERE) ? "" : " in " + path).orElse(" in …");
  }

  private static void check(String rows, Function<CommandReader.Reading, Stream<String>> result) {
    var wrong = new ArrayList<String>();
    for (var row : rows.lines().toList()) {
      var sides = row.split(" ⇒ ?", -1);
      var line = sides[0].replace('⏎', '\n').replace('⇥', '\t').replace('＼', '\\');
      var found =
          result
              .apply(read(line))
              .collect(Collectors.joining("; "))
              .replace('\n', '⏎')
              .replace('\t', '⇥')
              .replace('\\', '＼');
      if (!found.equals(sides[1])) {
        wrong.add(row + "\n   but: " + found + "\n");
      }
    }
    assertThat(wrong).isEmpty();
  }
}
