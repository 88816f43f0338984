package dev.surety.forge;

import dev.surety.base.Host;
import dev.surety.base.UserError;
import dev.surety.process.Program;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/// Finds a forge's token where `gh` and `glab` look for it.
final class Tokens {
  private Tokens() {}

  /// The header that carries the token, or none: public repositories can be read without.
  static Map<String, String> header(Host host, Project project) {
    var found =
        variables(host, project).stream()
            .flatMap(name -> host.variable(name).stream())
            .findFirst()
            .or(() -> stored(host, project));
    var token = found.orElse("").strip();
    if (token.isEmpty()) {
      return Map.of();
    }
    if (!token.matches("[!-~]+")) {
      throw new UserError(
          "The token for " + project.server().getHost() + " holds a space or a special character",
          hint(host, project));
    }
    return switch (project.kind()) {
      case GITHUB, GITEA -> Map.of("Authorization", "token " + token);
      // A login through the browser leaves glab with an OAuth token, which is bare hexadecimal.
      case GITLAB ->
          token.matches("[0-9a-f]{64}")
              ? Map.of("Authorization", "Bearer " + token)
              : Map.of("PRIVATE-TOKEN", token);
    };
  }

  static String hint(Host host, Project project) {
    var set = "Set " + variables(host, project).getFirst() + " to ";
    return switch (project.kind()) {
      case GITHUB ->
          set
              + "a classic `repo` token or an App's that can read checks, statuses and actions, or run `gh auth login`.";
      case GITLAB -> set + "a token with the `api` scope, or run `glab auth login`.";
      case GITEA -> set + "a token with access to the repository.";
    };
  }

  private static List<String> variables(Host host, Project project) {
    var enterprise = List.of("GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN");
    var hosted = List.of("GH_TOKEN", "GITHUB_TOKEN");
    // In a workflow, the usual variables belong to the server that runs it.
    var workflow =
        host.variable("GITHUB_SERVER_URL")
                .filter(project.server().toString()::equalsIgnoreCase)
                .isPresent()
            ? hosted
            : List.<String>of();
    return switch (project.kind()) {
      case GITHUB ->
          project.isHostedByGitHub()
              ? hosted
              : Stream.concat(enterprise.stream(), workflow.stream()).toList();
      case GITLAB -> List.of("GITLAB_TOKEN", "GITLAB_ACCESS_TOKEN", "OAUTH_TOKEN");
      case GITEA ->
          Stream.concat(
                  Stream.of("GITEA_TOKEN", "FORGEJO_TOKEN", "GITEA_SERVER_TOKEN"),
                  workflow.stream())
              .toList();
    };
  }

  private static Optional<String> stored(Host host, Project project) {
    var name = project.server().getAuthority();
    List<String> command =
        switch (project.kind()) {
          case GITHUB -> List.of("gh", "auth", "token", "--hostname", name);
          case GITLAB -> List.of("glab", "config", "get", "token", "--host", name);
          case GITEA -> List.of();
        };
    if (command.isEmpty() || host.find(command.getFirst()).isEmpty()) {
      return Optional.empty();
    }
    var asked = Program.of(host, command).withDeadline(Duration.ofSeconds(15)).run();
    return asked.succeeded() ? asked.stdout().text().lines().findFirst() : Optional.empty();
  }
}
