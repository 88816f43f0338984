package dev.surety.config;

import dev.surety.base.Glob;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/// `[verify]` and `[rules]`: how changes are judged.
public final class VerifySettings {
  public static final Setting<Duration> RECENT =
      new Setting<>(
          "verify.recent",
          ValueType.DURATION,
          Duration.ofDays(14),
          "How long before a change other work counts as recent.");
  public static final Setting<Optional<String>> DEFAULT_BRANCH =
      Setting.optional(
          "verify.default_branch",
          ValueType.TEXT,
          "The branch that work is merged into. Detected when absent.");
  public static final Setting<List<Glob>> IGNORE =
      new Setting<>("verify.ignore", ValueType.GLOBS, List.of(), "Paths on which no rule reports.");
  public static final Setting<String> SEVERITY =
      new Setting<>(
          "rules.*.severity",
          ValueType.oneOf("default", "block", "note", "off"),
          "default",
          "What the findings of a rule, or of a whole family, become.");
  public static final Setting<List<Glob>> RULE_IGNORE =
      new Setting<>(
          "rules.*.ignore",
          ValueType.GLOBS,
          List.of(),
          "Paths on which the rule or family is silent.");
  public static final Setting<List<Glob>> RULE_NOTE =
      new Setting<>(
          "rules.*.note",
          ValueType.GLOBS,
          List.of(),
          "Paths on which the rule or family never blocks.");

  static final List<Setting<?>> ALL =
      List.of(RECENT, DEFAULT_BRANCH, IGNORE, SEVERITY, RULE_IGNORE, RULE_NOTE);

  private VerifySettings() {}
}
