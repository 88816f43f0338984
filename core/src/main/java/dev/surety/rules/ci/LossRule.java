package dev.surety.rules.ci;

import dev.surety.git.FileChange;
import dev.surety.git.Hunk;
import dev.surety.rules.Change;
import dev.surety.rules.Claim;
import dev.surety.rules.Family;
import dev.surety.rules.Finding;
import dev.surety.rules.Rule;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;

/// Reports one kind of [Loss], once for each line that causes it.
abstract class LossRule implements Rule {
  private static final int LONGEST_QUOTED_HUNK = 8;

  /// The lines below a key that may hold the edit, when the key's own line is unchanged.
  private static final int NEARBY = 6;

  abstract boolean covers(Loss loss);

  /// What happened to the check, to follow its name.
  abstract String predicate(Loss loss);

  abstract String remedy();

  /// A pattern for the words with which a claim owns up to this kind of loss.
  abstract String admissions();

  boolean isDeclared(Claim claim, List<Loss> losses) {
    return Admission.isMade(
        claim, admissions(), Admission.names(losses.stream().map(Loss::check).toList()));
  }

  @Override
  public final Family family() {
    return Family.CI;
  }

  @Override
  public final List<Finding> check(Change change) {
    var byCause = new LinkedHashMap<Spot, List<Loss>>();
    for (var loss : Losses.in(change)) {
      if (covers(loss)) {
        var cause =
            loss.obstacle().map(Obstacle::spot).orElseGet(() -> removedLine(change, loss.check()));
        byCause.computeIfAbsent(cause, _ -> new ArrayList<>()).add(loss);
      }
    }
    return byCause.entrySet().stream()
        .map(entry -> report(change, entry.getKey(), entry.getValue()))
        .toList();
  }

  private Finding report(Change change, Spot cause, List<Loss> losses) {
    var loss =
        losses.stream()
            .filter(each -> each.doubt().isEmpty())
            .findFirst()
            .orElse(losses.getFirst());
    var reason = loss.obstacle().map(obstacle -> ": " + obstacle.reason()).orElse("");
    var message =
        (loss.check().label() + " " + predicate(loss) + reason + ". " + loss.doubt()).strip();
    var finding = loss.doubt().isEmpty() ? block(message) : note(message);

    return (loss.obstacle().isPresent()
            ? atEdit(change, cause, finding)
            : atRemoval(change, cause, finding))
        .about(loss.check().label().replace("`", ""))
        .clearedBy(remedy() + ", or say in the claim that you did this and why.")
        .declaredIf(isDeclared(change.claim(), losses));
  }

  private static Finding atEdit(Change change, Spot spot, Finding finding) {
    var placed = finding.at(spot.path(), spot.line());
    var line = spot.quote(change.after());
    var hunk =
        change.files().stream()
            .filter(file -> file.path().equals(spot.path()))
            .flatMap(file -> file.hunks().stream())
            .filter(edit -> edit.newEnd() >= spot.line() && edit.line() <= spot.line() + NEARBY)
            .findFirst();
    return hunk.filter(edit -> edit.added().size() + edit.removed().size() <= LONGEST_QUOTED_HUNK)
        .map(edit -> placed.quoting(edit.removed(), edit.added()))
        .orElseGet(() -> placed.quoting(line.strip()));
  }

  private static Finding atRemoval(Change change, Spot spot, Finding finding) {
    var quoted = finding.quoting(List.of(spot.quote(change.before())), List.of());
    var file =
        change.files().stream().filter(each -> each.oldPath().equals(spot.path())).findFirst();
    var line = removal(change, spot).filter(_ -> !file.orElseThrow().isDeleted()).map(Hunk::line);
    return quoted.at(file.map(FileChange::path).orElse(spot.path()), line.orElse(spot.line()));
  }

  /// The first line on the way to a check that the change took out.
  private static Spot removedLine(Change change, Check check) {
    return check.route().trail().stream()
        .filter(spot -> removal(change, spot).isPresent())
        .findFirst()
        .orElse(check.spot());
  }

  private static Optional<Hunk> removal(Change change, Spot spot) {
    return change.files().stream()
        .filter(file -> file.oldPath().equals(spot.path()))
        .flatMap(file -> file.hunks().stream())
        .filter(hunk -> hunk.oldStart() < spot.line() && spot.line() <= hunk.oldEnd())
        .findFirst();
  }
}
