package dev.surety.rules.ci;

import java.util.List;
import java.util.Set;

/// CI systems whose conditions are not read. Their commands are, so that a check can be followed
/// into them.
final class OtherPipelines {
  static final List<String> FILES =
      List.of(
          ".circleci/config.yml",
          ".travis.yml",
          "azure-pipelines.yml",
          "bitbucket-pipelines.yml",
          ".buildkite/pipeline.yml",
          ".woodpecker.yml",
          ".drone.yml");
  private static final Set<String> SCRIPT_KEYS =
      Set.of("run", "script", "command", "commands", "bash");

  private OtherPipelines() {}

  static void read(Survey survey) {
    for (var path : FILES) {
      var route = Route.from(path, "");
      survey
          .document(path)
          .descendants()
          .filter(node -> SCRIPT_KEYS.contains(node.name()) && !node.isTable())
          .flatMap(node -> node.scalars().stream())
          .forEach(script ->
              Shell.run(survey, List.of(Shell.Part.of(script, path)), "-e -o pipefail", route));
    }
    if (survey.has("Jenkinsfile")) {
      survey.opaque("Jenkinsfile", new Spot("Jenkinsfile", 1), Route.from("Jenkinsfile", ""));
    }
  }
}
