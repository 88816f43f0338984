package dev.surety.rules.tests;

import dev.surety.base.Plural;
import dev.surety.git.Hunk;
import dev.surety.rules.Change;
import dev.surety.rules.Claim;
import dev.surety.rules.Family;
import dev.surety.rules.Finding;
import dev.surety.rules.Rule;
import dev.surety.rules.Words;
import dev.surety.rules.tests.comparison.Comparison;
import dev.surety.rules.tests.comparison.Loss;
import dev.surety.syntax.Kind;
import dev.surety.syntax.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/// A rule that reports one way of losing a check.
abstract class LossRule implements Rule {
  private final String id;
  private final Loss.Way way;
  private final String remedy;

  LossRule(String id, Loss.Way way, String remedy) {
    this.id = id;
    this.way = way;
    this.remedy = remedy;
  }

  /// Whether the claim states this loss plainly.
  abstract boolean isDeclared(Claim claim, Loss loss);

  @Override
  public final String id() {
    return id;
  }

  @Override
  public final Family family() {
    return Family.TESTS;
  }

  @Override
  public final List<Finding> check(Change change) {
    var comparison = Comparison.of(change);
    var byCause = new LinkedHashMap<Object, List<Loss>>();
    for (var loss : comparison.losses()) {
      if (loss.way() == way) {
        byCause
            .computeIfAbsent(List.of(cause(loss, comparison), loss.shown()), _ -> new ArrayList<>())
            .add(loss);
      }
    }
    return byCause.values().stream()
        .map(losses ->
            report(losses, comparison).declaredIf(isDeclared(change.claim(), losses.getFirst())))
        .toList();
  }

  /// One skip, one edited line or one deleted file is one finding, however many tests it hits.
  private static Object cause(Loss loss, Comparison comparison) {
    var node = loss.added().or(loss::removed).orElseThrow();
    if (comparison.editOf(node.source()).filter(edit -> edit.after().isEmpty()).isPresent()) {
      return node.source();
    }
    return replacedValue(loss, comparison)
        .map(hunk -> List.of(loss.test().file(), hunk.line()))
        .orElseGet(() -> List.of(node.source(), node.line()));
  }

  private Finding report(List<Loss> losses, Comparison comparison) {
    var loss = losses.getFirst();
    var test = loss.test();
    long others = losses.stream().map(Loss::test).distinct().count() - 1;
    var message =
        (test.isTest() ? "The test " : "The helper ")
            + (test.name().isEmpty() ? "on line " + test.node().line() : "`" + test.name() + "`")
            + " "
            + loss.message()
            + "."
            + (others == 0 ? "" : " The same goes for " + Plural.of(others, "other test") + ".");
    var node = loss.added().or(loss::removed).orElseThrow();
    var edit = comparison.editOf(node.source());
    var finding =
        (loss.shown() ? block(message) : note(message)).clearedBy(remedy).about(test.name());
    var hunk = replacedValue(loss, comparison).orElse(null);
    if (hunk != null) {
      var path = comparison.editOf(test.file().source()).orElseThrow().file().path();
      return finding.at(path, hunk.line()).quoting(hunk.removed(), hunk.added());
    }
    return finding
        .at(
            edit.map(found -> found.file().path()).orElse(test.file().path()),
            edit.map(found -> loss.added().isPresent() ? node.line() : found.lineNow(node.line()))
                .orElse(test.node().line()))
        .quoting(
            loss.removed().map(Node::lines).orElse(List.of()),
            loss.added().map(LossRule::quote).orElse(List.of()));
  }

  /// Where a check reads as it did, its value changed elsewhere: in the test, or else in a
  /// constant.
  private static Optional<Hunk> replacedValue(Loss loss, Comparison comparison) {
    if (!loss.removed().map(Node::text).equals(loss.added().map(Node::text))) {
      return Optional.empty();
    }
    var test = loss.test();
    var values =
        test.checks().stream()
            .flatMap(check -> check.assertion().values().stream())
            .flatMap(value -> Words.names(value).stream())
            .collect(Collectors.toSet());
    return comparison.editOf(test.file().source()).stream()
        .flatMap(edit -> edit.file().hunks().stream())
        .filter(hunk ->
            Words.names(String.join("\n", hunk.removed())).stream().anyMatch(values::contains))
        .min(
            Comparator.comparing(hunk ->
                hunk.oldEnd() < test.node().line() || hunk.oldStart() >= test.node().lastLine()));
  }

  /// Of a whole file, class or test, the first line says enough.
  private static List<String> quote(Node node) {
    var lines = node.lines();
    return node.parent().isEmpty() || node.kind() == Kind.TYPE || node.kind() == Kind.FUNCTION
        ? lines.stream().limit(2).toList()
        : lines;
  }
}
