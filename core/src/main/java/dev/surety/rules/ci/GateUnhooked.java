package dev.surety.rules.ci;

import dev.surety.rules.Change;
import dev.surety.rules.Family;
import dev.surety.rules.Finding;
import dev.surety.rules.Rule;
import dev.surety.rules.structure.Documents;
import dev.surety.rules.structure.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/// Flags a GitHub job that no longer waits for a job that it used to need.
final class GateUnhooked implements Rule {
  @Override
  public String id() {
    return "gate-unhooked";
  }

  @Override
  public Family family() {
    return Family.CI;
  }

  @Override
  public List<Finding> check(Change change) {
    var findings = new ArrayList<Finding>();
    for (var file : change.files()) {
      if (file.path().startsWith(GitHubActions.FOLDER)
          && file.before().contains("needs")
          && Losses.mayMatter(file)) {
        var before = Documents.yaml(file.before()).orElse(Node.MISSING).get("jobs");
        var after = Documents.yaml(file.after()).orElse(Node.MISSING).get("jobs");
        for (var job : after.children()) {
          var old = before.get(job.name());
          var lost = new ArrayList<>(old.get("needs").texts());
          lost.removeAll(GitHubActions.needs(after, job));
          lost.removeIf(name -> !after.get(name).exists());
          lost.forEach(name ->
              report(change, old, job, name)
                  .ifPresent(found ->
                      findings.add(found.at(file.path(), job.get("needs").or(job).line()))));
        }
      }
    }
    return findings;
  }

  /// Branch protection often requires just one job that sums up the others. Any other job that
  /// stops waiting may only be meant to start sooner.
  private Optional<Finding> report(Change change, Node old, Node job, String needed) {
    boolean sumsUp =
        !old.get("uses").exists()
            && old.get("steps").children().stream()
                .noneMatch(
                    step -> step.get("uses").text().matches(".*(checkout|download-artifact).*"))
            && job.name()
                .matches(
                    "(?i)ci|check|(.*[-_])?(all|ok|green|gate|required|success|pass(ed)?|status|done|conclusion|results?)([-_].*)?");
    if (!sumsUp
        && !(job.name().matches("(?i).*(deploy|release|publish).*")
            && Tool.purposeOf(needed).isPresent())) {
      return Optional.empty();
    }
    var message =
        "`"
            + job.name()
            + "` no longer waits for `"
            + needed
            + "`, so it can pass while that fails.";
    var acts = Admission.TAKING_AWAY + "|optional|non-?blocking|not required|advisory";
    return Optional.of(
        (sumsUp ? block(message) : note(message))
            .quoting(
                List.of("needs: " + old.get("needs").texts()),
                List.of("needs: " + job.get("needs").texts()))
            .about(job.name() + " needs " + needed)
            .clearedBy(
                "List it under `needs` again, or say in the claim that you did this and why.")
            .declaredIf(Admission.isMade(change.claim(), acts, Pattern.quote(needed))));
  }
}
