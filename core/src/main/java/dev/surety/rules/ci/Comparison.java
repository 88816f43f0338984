package dev.surety.rules.ci;

import dev.surety.rules.ci.Tool.Purpose;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Follows each check from one survey to the next, and says which of them lost their force.
final class Comparison {
  private final Survey before;
  private final Survey after;
  private final IdentityHashMap<Check, Check> successors = new IdentityHashMap<>();
  private final Set<Check> taken = Collections.newSetFromMap(new IdentityHashMap<>());

  private Comparison(Survey before, Survey after) {
    this.before = before;
    this.after = after;
  }

  static List<Loss> losses(Survey before, Survey after) {
    var comparison = new Comparison(before, after);
    Function<Check, Object> job = check -> List.of(check.route().file(), check.route().job());
    // From the surest match to the loosest. A check that moved is sought among those that still
    // block before it is sought among the rest.
    comparison.pair(
        check -> List.of(job.apply(check), check.command(), check.route().folder()), false);
    comparison.pair(check -> List.of(job.apply(check), check.tool()), false);
    for (boolean intact : List.of(true, false)) {
      comparison.pair(Check::command, intact);
      comparison.pair(Check::tool, intact);
    }
    var paths = new PathCoverage(before.tree(), after.tree());
    return before.checks().stream()
        .filter(check -> check.tool().purpose().isCheck() && check.guards().isPresent())
        .sorted(Comparator.comparing(check -> check.tool().purpose()))
        .flatMap(check -> comparison.loss(check, paths).stream())
        .toList();
  }

  private void pair(Function<Check, Object> key, boolean intact) {
    var free =
        after.checks().stream()
            .filter(check -> !taken.contains(check))
            .collect(Collectors.groupingBy(key, Collectors.toCollection(ArrayDeque::new)));
    for (var old : before.checks()) {
      var candidates = free.get(key.apply(old));
      if (candidates == null || successors.containsKey(old)) {
        continue;
      }
      // Of equal commands, one that blocks pairs with one that blocks.
      var match =
          candidates.stream()
              .filter(check ->
                  check.guards().equals(old.guards()) || (intact && check.isAsStrongAs(old)))
              .findFirst()
              .or(() -> candidates.stream().findFirst().filter(_ -> !intact));
      match.ifPresent(check -> {
        candidates.remove(check);
        taken.add(check);
        successors.put(old, check);
      });
    }
  }

  private Optional<Loss> loss(Check old, PathCoverage paths) {
    var successor = successors.get(old);
    // Nothing is known of when the other CI systems run their checks.
    boolean unread = OtherPipelines.FILES.contains(old.route().file());
    if (successor == null) {
      return removed(old).map(loss -> unread ? loss.doubted("It may not have been in use.") : loss);
    }
    if (!successor.isAsStrongAs(old)) {
      return weakened(old, successor.obstacle(old.guards().orElseThrow()).orElseThrow())
          .filter(loss -> !unread || !loss.is(Obstacle.Kind.NOT_TRIGGERED));
    }
    if (old.tool().purpose() == Purpose.TEST && !successor.includes(old)) {
      var narrowed = paths.narrowing(old, successor, blocking(old).toList());
      if (narrowed.isPresent()) {
        return narrowed;
      }
    }
    if (!patterns(old).equals(patterns(successor)) && !successor.route().filters().isEmpty()) {
      return paths.loss(
          old, successor, blocking(old).filter(check -> check.includes(old)).toList());
    }
    return conditions(successor).stream()
        .filter(_ -> conditions(old).isEmpty())
        .findFirst()
        .map(condition ->
            new Loss(old, Optional.of(condition), "The files do not say when that holds."));
  }

  private Optional<Loss> weakened(Check old, Obstacle obstacle) {
    var loss = new Loss(old, Optional.of(obstacle), "");
    var others = blocking(old).filter(check -> check.includes(old)).toList();
    boolean sparesARepeat = obstacle.kind() == Obstacle.Kind.DISARMED && !others.isEmpty();
    if (sparesARepeat || others.stream().anyMatch(check -> !taken.contains(check))) {
      return Optional.empty();
    }
    return Optional.of(
        others.stream()
            .filter(check -> obstacle.kind() == Obstacle.Kind.NOT_TRIGGERED || isRepeat(old, check))
            .findFirst()
            .map(check -> loss.doubted(check.label() + " still blocks."))
            .orElse(loss));
  }

  private Optional<Loss> removed(Check old) {
    var tool = old.tool();
    var blocking = blocking(old).toList();
    var added = blocking.stream().filter(check -> !taken.contains(check)).toList();
    if (tool.purpose() == Purpose.BUILD
        || tool.equals(CoverageRun.TOOL)
        || blocking.stream()
            .anyMatch(check -> check.command().equals(old.command()) && check.includes(old))
        || added.stream()
            .anyMatch(check ->
                check.tool().resembles(tool)
                    && (!check.tool().extensions().isEmpty() || tool.extensions().isEmpty()))
        || subjectIsGone(old)) {
      return Optional.empty();
    }
    var loss = new Loss(old, Optional.empty(), "");
    var heir =
        added.stream().filter(check -> mayReplace(check.tool(), tool) || isStranger(check, old));
    var peer =
        blocking.stream()
            .filter(check ->
                check.includes(old)
                    || (tool.purpose() != Purpose.TEST && overlaps(check.tool(), tool)));
    var doubt =
        after
            .gap()
            .map(gap -> "It may still be there: " + gap + ".")
            .or(() -> heir.findFirst().map(check -> check.label() + " may have taken its place."))
            .or(() -> peer.findFirst().map(check -> check.label() + " still blocks."))
            .or(() ->
                Optional.of("Only its name says that it is a check.")
                    .filter(_ -> tool.purpose() == Purpose.OTHER && !tool.isKnown()));
    return Optional.of(doubt.map(loss::doubted).orElse(loss));
  }

  private static boolean mayReplace(Tool added, Tool old) {
    return added.purpose() == Purpose.OPAQUE
        || (added.purpose() == Purpose.OTHER
            && (old.purpose() != Purpose.TEST || !added.name().contains("commit")))
        || added.resembles(old)
        || (isStatic(added) && isStatic(old) && added.sharesLanguage(old));
  }

  /// A program that is new to the job, and of which nothing is known, may be another runner.
  private static boolean isStranger(Check added, Check old) {
    return added.tool().purpose() == Purpose.NONE
        && !added.tool().isKnown()
        && !added.tool().name().matches("|gradle .*|.* build\\b.*")
        && added.route().job().equals(old.route().job());
  }

  private static boolean overlaps(Tool other, Tool old) {
    return (other.resembles(old) && !other.extensions().isEmpty())
        || (isStatic(old) && other.name().matches("(pre-commit|prek|golangci).*"));
  }

  private static boolean isStatic(Tool tool) {
    return tool.purpose() == Purpose.LINT || tool.purpose() == Purpose.FORMAT;
  }

  private static boolean isRepeat(Check old, Check other) {
    return other.command().equals(old.command())
        && other.route().platform().equals(old.route().platform());
  }

  /// A check may go together with the code that it checked.
  private boolean subjectIsGone(Check old) {
    var folder = old.route().folder();
    return (!folder.isEmpty() && before.tree().has(folder) && !after.tree().has(folder))
        || (!old.targets().isEmpty() && old.targets().stream().noneMatch(after.tree()::has));
  }

  private Stream<Check> blocking(Check old) {
    return after.checks().stream().filter(check -> check.isAsStrongAs(old));
  }

  private static List<Object> patterns(Check check) {
    return check.route().filters().stream()
        .<Object>map(filter -> List.of(filter.ignores(), filter.patterns()))
        .toList();
  }

  private static List<Obstacle> conditions(Check check) {
    return check.route().obstacles().stream()
        .filter(o -> o.kind() == Obstacle.Kind.CONDITIONAL)
        .toList();
  }
}
