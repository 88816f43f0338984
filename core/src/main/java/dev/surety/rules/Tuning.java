package dev.surety.rules;

import dev.surety.base.Glob;
import dev.surety.base.Spelling;
import dev.surety.base.UserError;
import dev.surety.config.Config;
import dev.surety.config.Setting;
import dev.surety.config.VerifySettings;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// Applies a repository's `[rules]` and `verify.ignore` settings to findings.
public final class Tuning {
  private Tuning() {}

  public static List<Finding> apply(Config config, List<Finding> findings) {
    return findings.stream().flatMap(finding -> tuned(config, finding).stream()).toList();
  }

  /// Refuses a `[rules.NAME]` table that would silently tune nothing.
  public static void requireKnownNames(Config config, Supplier<List<String>> ruleIds) {
    for (var name : config.names("rules")) {
      var known =
          Stream.concat(ruleIds.get().stream(), Stream.of(Family.values()).map(Family::id))
              .toList();
      if (!known.contains(name)) {
        throw new UserError(
            Config.FILE_NAME + ": unknown key rules." + name,
            "Did you mean rules." + Spelling.nearest(name, known) + "?");
      }
    }
  }

  private static Optional<Finding> tuned(Config config, Finding finding) {
    var own = config.get(VerifySettings.SEVERITY, finding.rule());
    var severity =
        own.equals("default") ? config.get(VerifySettings.SEVERITY, finding.family().id()) : own;
    if (severity.equals("off")
        || isIn(config.get(VerifySettings.IGNORE), finding)
        || isListed(config, VerifySettings.RULE_IGNORE, finding)) {
      return Optional.empty();
    }
    if (severity.equals("note") || isListed(config, VerifySettings.RULE_NOTE, finding)) {
      return Optional.of(finding.withSeverity(Severity.NOTE));
    }
    return Optional.of(severity.equals("block") ? finding.withSeverity(Severity.BLOCK) : finding);
  }

  private static boolean isListed(Config config, Setting<List<Glob>> paths, Finding finding) {
    return isIn(config.get(paths, finding.rule()), finding)
        || isIn(config.get(paths, finding.family().id()), finding);
  }

  private static boolean isIn(List<Glob> paths, Finding finding) {
    return finding.path() != null && Glob.anyMatches(paths, finding.path());
  }
}
