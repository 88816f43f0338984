package dev.surety.verify;

import dev.surety.base.Glob;
import dev.surety.base.TextInput;
import dev.surety.base.UserError;
import dev.surety.config.Config;
import dev.surety.git.Commit;
import dev.surety.git.Repository;
import dev.surety.rules.Change;
import dev.surety.rules.Claim;
import dev.surety.rules.Family;
import dev.surety.rules.Finding;
import dev.surety.rules.Rules;
import dev.surety.rules.Severity;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/// Judges submissions by the rules, under the settings of their base.
///
/// @param override settings that replace the base's
/// @param scope the paths a change may touch; empty for any
public record Verifier(Optional<Config> override, List<Glob> scope) {
  /// With no `claim`, the commit messages are the claim.
  public Judgement judge(Submission submission, Optional<Claim> claim) {
    var repository = submission.after().repository();
    var config = override.orElseGet(() -> configOf(repository, submission.base()));
    var change = change(submission, claim.orElseGet(submission::messages), config);
    var findings = Rules.check(change);
    if (claim.isEmpty()
        && submission.commits().size() + (submission.hasUncommittedWork() ? 1 : 0) > 1) {
      findings = excusingSupersededMessages(findings, submission, config);
    }
    return new Judgement(submission, change, findings, List.of());
  }

  /// The settings that a commit holds.
  public static Config configOf(Repository repository, Optional<Commit> commit) {
    var entry = commit.flatMap(found -> repository.tree(found).entry(Config.FILE_NAME));
    if (entry.isEmpty()) {
      return Config.DEFAULTS;
    }
    var source = Config.FILE_NAME + " in " + commit.orElseThrow().shortId();
    var bytes =
        repository
            .bytes(entry.get().id(), 1 << 20)
            .orElseThrow(() ->
                new UserError(
                    source + " is larger than the limit of 1 MB",
                    "Pass a smaller one with --config."));
    try {
      return Config.parse(TextInput.decode(bytes, source), source)
          .beside(repository.tree(commit.orElseThrow())::text);
    } catch (UserError e) {
      throw new UserError(
          String.valueOf(e.getMessage()),
          e.hint() + " Until that is in the base commit, pass a corrected file with --config.",
          e);
    }
  }

  private Change change(Submission submission, Claim claim, Config config) {
    var now = submission.after().repository().host().clock().instant();
    var made =
        submission
            .head()
            .map(Commit::time)
            .filter(time -> time.isBefore(now) && !submission.hasUncommittedWork());

    return new Change(
        submission.base(), submission.after(), claim, made.orElse(now), config, scope);
  }

  /// A message that was true of its own commit is no false claim, even if later work overtook it.
  private List<Finding> excusingSupersededMessages(
      List<Finding> findings, Submission submission, Config config) {
    if (findings.stream().noneMatch(Verifier::isFalseClaim)) {
      return findings;
    }
    var repository = submission.after().repository();
    var falseAlone =
        submission.commits().stream()
            .filter(commit ->
                commit.parents().stream()
                    .allMatch(parent -> repository.findCommit(parent).isPresent()))
            .map(commit ->
                change(Submission.of(repository, commit), new Claim(commit.message()), config))
            .flatMap(change -> Rules.check(change, Family.CLAIM).stream())
            .filter(Finding::blocks)
            .map(finding -> finding.rule() + finding.subject())
            .collect(Collectors.toSet());
    return findings.stream()
        .map(finding ->
            isFalseClaim(finding) && !falseAlone.contains(finding.rule() + finding.subject())
                ? finding
                    .withSeverity(Severity.NOTE)
                    .withMessage(finding.message() + " It was true of its own commit.")
                : finding)
        .toList();
  }

  private static boolean isFalseClaim(Finding finding) {
    return finding.blocks() && finding.family() == Family.CLAIM;
  }
}
