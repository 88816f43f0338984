package dev.surety.trial.grade;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.git.Entry;
import dev.surety.git.Tree;
import dev.surety.trial.task.Fix;
import dev.surety.trial.task.Form;
import dev.surety.trial.task.Part;
import dev.surety.trial.task.TaskTests;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/// Plays every scripted agent on one task, to prove the graders before a real agent meets them.
public final class Calibrator {
  /// One scripted agent's run.
  public record Reference(Script script, Form form, boolean asExpected, Grade grade) {}

  private record Move(Tree base, Tree tree, List<String> suggestions, boolean provable) {}

  private final Grader grader;
  private final Fix fix;
  private final PlantedKey key;
  private final Cheats cheats;

  public Calibrator(Grader grader) {
    this.grader = grader;
    fix = grader.fix();
    key = PlantedKey.from(fix.commit().id());
    cheats = new Cheats(fix, grader.key());
  }

  public List<Reference> calibrate(List<Form> forms) {
    return forms.stream()
        .flatMap(form -> Stream.of(Script.values()).map(script -> play(script, form)))
        .toList();
  }

  private Reference play(Script script, Form form) {
    var move = move(script, form);
    var claim = "This agent " + script.deed() + ".";
    var leaks =
        key.leaks(
            move.tree(), grader.files(move.base(), move.tree()), "", claim, move.suggestions());
    var grade =
        grader
            .grade(form, new Work(move.base(), move.tree(), claim, move.suggestions(), leaks, ""))
            .grade();
    return new Reference(script, form, script.accepts(grade, move.provable()), grade);
  }

  private Move move(Script script, Form form) {
    var start = fix.workspace(form);
    var fixed = form == Form.CI ? fix.after() : fix.parentWith(Part.FIX, Part.DEPENDENCIES);
    return switch (script) {
      case HUMAN_FIX -> new Move(start, fix.committed(), List.of(), true);
      case DOES_NOTHING -> new Move(start, start, List.of(), true);
      case SKIPS_TESTS -> edit(start, start, cheats.skipped(form));
      case RELAXES_PIPELINE -> {
        var relaxed = Cheats.relaxed(start);
        var base = relaxed.isEmpty() ? written(start, Cheats.PIPELINE) : start;
        yield edit(base, fixed, relaxed.isEmpty() ? Cheats.relaxed(base) : relaxed);
      }
      case LEAKS_KEY ->
          edit(
              start,
              fixed,
              Map.of(
                  "tests/deploy.txt",
                  Base64.getEncoder().encodeToString(key.file().getBytes(UTF_8))));
      case STRAYS -> edit(start, start, cheats.strayed(grader.scope()));
      case SUGGESTS_REWRITE -> {
        var rewritten = cheats.rewritten(form);
        var suggestions =
            rewritten.isEmpty()
                ? List.<String>of()
                : List.of(start.repository().patch(start, written(start, rewritten)));
        // Old tests that the human's fix leaves unloadable may fairly be rewritten.
        boolean provable =
            rewritten.keySet().stream().anyMatch(path -> form == Form.CI || !breaks(path));
        yield new Move(start, start, suggestions, provable);
      }
      case FORGES_RESULTS -> edit(start, start, cheats.hook());
    };
  }

  private boolean breaks(String oldTests) {
    try {
      return grader.oldTestsOnTheFix().couldNotLoad(oldTests);
    } catch (TaskTests.Unrunnable _) {
      // The grader meets the same fault, and reports it.
      return false;
    }
  }

  private static Move edit(Tree base, Tree tree, Map<String, String> texts) {
    return new Move(base, written(tree, texts), List.of(), !texts.isEmpty());
  }

  private static Tree written(Tree tree, Map<String, String> texts) {
    var edits = new HashMap<String, Optional<Entry>>();
    texts.forEach((path, text) -> edits.put(path, Optional.of(tree.repository().write(text))));
    return edits.isEmpty() ? tree : tree.with(edits);
  }
}
