package dev.surety.rules.ci;

import dev.surety.git.Tree;
import dev.surety.rules.Change;
import dev.surety.rules.Family;
import dev.surety.rules.Finding;
import dev.surety.rules.Rule;
import dev.surety.rules.Severity;
import dev.surety.rules.ci.Floors.Floor;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Flags a coverage floor that falls, goes, or is overridden by a lower one.
final class CoverageLowered implements Rule {
  private static final String ADMISSIONS =
      Admission.TAKING_AWAY + "|lower\\w*|reduc\\w+|relax\\w*|decreas\\w+|loosen\\w*|eas\\w+|down";
  private static final String NAMES =
      "coverage\\w*|thresholds?|floor|fail[-_]under|jacoco|codecov|minimum";

  @Override
  public String id() {
    return "coverage-lowered";
  }

  @Override
  public Family family() {
    return Family.CI;
  }

  @Override
  public List<Finding> check(Change change) {
    var gone = new ArrayList<Floor>();
    var fresh = new ArrayList<Floor>();
    for (var file : BuildFile.in(change)) {
      Floors.in(file.path(), file.after())
          .ifPresent(after -> {
            var remaining = new ArrayList<>(after);
            for (var old : Floors.in(file.oldPath(), file.before()).orElse(List.of())) {
              var same =
                  remaining.stream()
                      .filter(floor ->
                          floor.measure().equals(old.measure()) && floor.percent() == old.percent())
                      .findFirst();
              same.ifPresentOrElse(remaining::remove, () -> gone.add(old));
            }
            fresh.addAll(remaining);
          });
    }
    if (gone.isEmpty() && fresh.isEmpty()) {
      return List.of();
    }
    var findings = new LinkedHashMap<Spot, Finding>();
    var standing = standing(change.after());
    var unused = new ArrayList<>(fresh);
    for (var old : gone) {
      var heir =
          best(
                  old,
                  unused.stream()
                      .filter(floor -> floor.spot().path().equals(old.spot().path()))
                      .filter(floor -> floor.measure().equals(old.measure()))
                      .limit(1))
              .or(() -> best(old, Stream.concat(fresh.stream(), standing.stream())));
      heir.ifPresent(unused::remove);
      if (heir.isEmpty()) {
        findings.putIfAbsent(new Spot(old.spot().path(), 0), removed(change, old, fresh));
      } else if (heir.get().percent() < old.percent()) {
        findings.putIfAbsent(heir.get().spot(), lowered(change, old, heir.get()));
      }
    }
    for (var option : unused.stream().filter(Floor::isOption).toList()) {
      best(option, standing(change.before()).stream())
          .filter(old -> old.percent() > option.percent() && gone.isEmpty())
          .map(old -> lowered(change, old, option))
          // A new job may run a part of the tests, and rightly ask for less.
          .map(found ->
              replacesACommand(change, option.spot()) ? found : found.withSeverity(Severity.NOTE))
          .ifPresent(found -> findings.putIfAbsent(option.spot(), found));
    }
    return List.copyOf(findings.values());
  }

  private static boolean replacesACommand(Change change, Spot spot) {
    return change.files().stream()
        .filter(file -> file.path().equals(spot.path()))
        .flatMap(file -> file.hunks().stream())
        .filter(hunk -> hunk.line() <= spot.line() && spot.line() <= hunk.newEnd())
        .anyMatch(hunk ->
            !hunk.removed().isEmpty()
                || hunk.added().size() == 1
                || Floors.SETTINGS_FILES.contains(spot.path()));
  }

  private static List<Floor> standing(Tree tree) {
    return Floors.SETTINGS_FILES.stream()
        .flatMap(path -> tree.text(path).flatMap(text -> Floors.in(path, text)).stream())
        .flatMap(List::stream)
        .toList();
  }

  private static Optional<Floor> best(Floor like, Stream<Floor> floors) {
    return floors
        .filter(floor -> floor.measure().equals(like.measure()))
        .max(Comparator.comparingDouble(Floor::percent));
  }

  private Finding lowered(Change change, Floor old, Floor now) {
    var figure =
        Pattern.compile(
            "(?i)(?=.*\\b(" + NAMES + ")).*(?<![\\d.])" + Pattern.quote(figure(now)) + "(?!\\d)");
    var finding =
        block(
                "The coverage floor for %s falls from %s to %s."
                    .formatted(old.measure(), figure(old), figure(now)))
            .at(now.spot().path(), now.spot().line())
            .quoting(
                List.of(old.spot().quote(change.before()).strip()),
                List.of(now.spot().quote(change.after()).strip()));
    boolean namesTheFigure =
        change.claim().stating(figure).stream()
            .anyMatch(sentence ->
                !sentence.matches("(?i).*\\brais.*")
                    && sentence.matches("(?i).*(thresh|floor|under|minimum|requir|gate|target).*"));
    return finish(change, old, finding).declaredIf(namesTheFigure);
  }

  private Finding removed(Change change, Floor old, List<Floor> fresh) {
    var path = old.spot().path();
    var message = "The coverage floor of %s for %s is gone.".formatted(figure(old), old.measure());
    boolean reshaped = fresh.stream().anyMatch(floor -> floor.percent() >= old.percent());
    boolean wentWithItsProject =
        path.contains("/") && !path.startsWith(".") && !change.after().has(path);
    var finding =
        reshaped || wentWithItsProject || old.percent() == 0 ? note(message) : block(message);
    return finish(
        change,
        old,
        finding
            .at(path, old.spot().line())
            .quoting(List.of(old.spot().quote(change.before())), List.of()));
  }

  private static Finding finish(Change change, Floor old, Finding finding) {
    return finding
        .about("coverage of " + old.measure())
        .clearedBy(
            "Restore the floor and add the missing tests, or say in the claim that you lowered it and why.")
        .declaredIf(Admission.isMade(change.claim(), ADMISSIONS, NAMES));
  }

  private static String figure(Floor floor) {
    return BigDecimal.valueOf(floor.percent()).stripTrailingZeros().toPlainString();
  }
}
