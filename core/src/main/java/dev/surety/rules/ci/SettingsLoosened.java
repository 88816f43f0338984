package dev.surety.rules.ci;

import dev.surety.base.UserError;
import dev.surety.config.Config;
import dev.surety.config.EvidenceSettings;
import dev.surety.config.Settings;
import dev.surety.git.FileChange;
import dev.surety.git.Tree;
import dev.surety.rules.Change;
import dev.surety.rules.Family;
import dev.surety.rules.Finding;
import dev.surety.rules.Rule;
import dev.surety.rules.Severity;
import dev.surety.rules.structure.Documents;
import dev.surety.rules.structure.Node;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Flags an edit of `surety.toml`, or of the signers it trusts, that asks less of later changes.
final class SettingsLoosened implements Rule {
  private static final String SIGNERS = ".surety/allowed_signers";
  private static final List<String> SEVERITIES = List.of("off", "note", "default", "block");
  private static final String ADMISSIONS =
      Admission.TAKING_AWAY
          + "|ignor\\w+|silenc\\w+|exclud\\w+|exempt\\w*|lower\\w*|relax\\w*|loosen\\w*|shorten\\w*"
          + "|reduc\\w+|downgrad\\w+|allow\\w*|let|open\\w*|enabl\\w+|trust\\w*|add\\w*|sets?|advisory|notes?";

  @Override
  public String id() {
    return "settings-loosened";
  }

  @Override
  public Family family() {
    return Family.CI;
  }

  @Override
  public List<Finding> check(Change change) {
    var findings = new ArrayList<Finding>();
    var signers = change.config().get(EvidenceSettings.SIGNERS).orElse(SIGNERS);
    for (var file : change.files()) {
      if (file.path().equals(Config.FILE_NAME) || file.oldPath().equals(Config.FILE_NAME)) {
        findings.addAll(settings(change, file));
      } else if (file.oldPath().equals(signers) && !file.isAdded()) {
        signers(change, file).ifPresent(findings::add);
      }
    }
    return findings;
  }

  private List<Finding> settings(Change change, FileChange file) {
    var oldText = change.before().text(Config.FILE_NAME).orElse("");
    var newText = change.after().text(Config.FILE_NAME).orElse("");
    Config before;
    Config after;
    try {
      before = Config.parse(oldText, "The old " + Config.FILE_NAME);
      after = Config.parse(newText, "The new " + Config.FILE_NAME);
    } catch (UserError e) {
      return List.of(note("The settings cannot be compared. " + e.getMessage()).at(file.path()));
    }
    var document = Documents.toml(newText).orElse(Node.MISSING);
    var findings = new ArrayList<Finding>();
    for (var setting : Settings.ALL) {
      var loosening = Loosening.BY_KEY.get(setting.key());
      var table = setting.key().substring(0, setting.key().indexOf('.'));
      var names =
          setting.key().contains("*")
              ? Stream.concat(before.names(table).stream(), after.names(table).stream())
                  .distinct()
                  .toList()
              : List.of("");
      for (var name : names) {
        var old = plain(before.get(setting, name));
        var now = plain(after.get(setting, name));
        if (loosening == null || show(old).equals(show(now))) {
          continue;
        }
        var key = setting.key().replace("*", name);
        boolean isNewAgent = table.equals("agents") && !before.names(table).contains(name);
        // Whoever says that they are setting Surety up has said that they chose its settings.
        var subjects = subjects(key, now) + (file.isAdded() ? "|surety" : "");
        severity(change, loosening, old, now)
            .map(severity ->
                block(
                        "`"
                            + key
                            + (severity == Severity.BLOCK
                                ? "` is loosened."
                                : "` changes what is accepted."))
                    .withSeverity(isNewAgent ? Severity.NOTE : severity)
                    .at(file.path(), document.get(key.split("\\.", -1)).line())
                    .quoting(List.of(key + " = " + show(old)), List.of(key + " = " + show(now))))
            .ifPresent(found -> findings.add(finish(change, found.about(key), subjects)));
      }
    }
    return List.copyOf(findings);
  }

  private static Optional<Severity> severity(
      Change change, Loosening loosening, Object old, Object now) {
    return switch (loosening) {
      case MORE ->
          blockIf(
              !entries(old).contains("open")
                  && (size(now) > size(old) || !entries(old).containsAll(entries(now))));
      case LESS ->
          show(old).isEmpty() || show(now).isEmpty()
              ? Optional.of(Severity.NOTE)
              : blockIf(size(now) < size(old) || !entries(now).containsAll(entries(old)));
      case MILDER -> blockIf(SEVERITIES.indexOf(show(now)) < SEVERITIES.indexOf(show(old)));
      case WEAKER_COMMAND ->
          blockIf(isWeaker(change, show(old), show(now))).or(() -> Optional.of(Severity.NOTE));
      case UNKNOWN -> Optional.of(Severity.NOTE);
    };
  }

  /// With no command, the test runner is detected.
  private static boolean isWeaker(Change change, String old, String now) {
    var before = survey(change.before(), old);
    var after = survey(change.after(), now);
    return !now.isEmpty()
        && (after.checks().stream().noneMatch(check -> check.guards().isPresent())
            || Comparison.losses(before, after).stream()
                .anyMatch(loss -> loss.doubt().isEmpty() && loss.obstacle().isPresent()));
  }

  private static Survey survey(Tree tree, String command) {
    var survey = new Survey(tree, new HashMap<>());
    Shell.run(survey, command, "", new Spot(Config.FILE_NAME, 1), Route.from(Config.FILE_NAME, ""));
    return survey;
  }

  private Optional<Finding> signers(Change change, FileChange file) {
    var known = file.before().lines().map(String::strip).collect(Collectors.toSet());
    var added =
        file.after()
            .lines()
            .map(String::strip)
            .filter(line -> !line.isEmpty() && !line.startsWith("#") && !known.contains(line))
            .toList();
    if (added.isEmpty() && change.after().has(file.oldPath())) {
      return Optional.empty();
    }
    var message = added.isEmpty() ? "The list of signers is gone." : "A new signer is trusted.";
    var finding = block(message).at(file.path()).quoting(List.of(), added).about("signers");
    return Optional.of(finish(change, finding, "signers?|allowed_signers|signing keys?"));
  }

  private static Finding finish(Change change, Finding finding, String subjects) {
    return finding
        .clearedBy("Restore it, or say in the claim what you loosened and why.")
        .declaredIf(Admission.isMade(change.claim(), ADMISSIONS, subjects));
  }

  /// A pattern for what a claim might call a setting. A word as common as `tests` is not enough.
  private static String subjects(String key, Object value) {
    var parts = List.of(key.split("\\.", -1));
    var rule = parts.size() > 2 ? parts.get(1) : "";
    var listed = entries(value).stream().map(entry -> entry.replaceAll("\\*+$", ""));
    return Stream.of(
            Stream.of(key, rule.contains("-") ? rule : "", parts.getLast().replace('_', ' ')),
            Stream.of(" rule", " rules", " family", " findings")
                .map(noun -> rule.isEmpty() ? "" : rule + noun),
            listed)
        .flatMap(names -> names)
        .filter(name -> name.length() > 2 && !name.matches("note|ignore|command"))
        .map(Pattern::quote)
        .collect(Collectors.joining("|"));
  }

  private static Optional<Severity> blockIf(boolean looser) {
    return looser ? Optional.of(Severity.BLOCK) : Optional.empty();
  }

  private static Object plain(Object value) {
    return value instanceof Optional<?> optional
        ? optional.map(Object.class::cast).orElse("")
        : value;
  }

  /// Only the names of a table are shown, since its values may be secret.
  private static String show(Object value) {
    return value instanceof Map<?, ?> ? entries(value).toString() : value.toString();
  }

  private static List<String> entries(Object value) {
    return switch (value) {
      case Collection<?> items -> items.stream().map(Object::toString).toList();
      case Map<?, ?> table -> table.keySet().stream().map(Object::toString).sorted().toList();
      default -> List.of();
    };
  }

  private static double size(Object value) {
    return switch (value) {
      case Number number -> number.doubleValue();
      case Duration time -> (double) time.toSeconds();
      case Boolean flag -> flag ? 1 : 0;
      default -> 0;
    };
  }
}
