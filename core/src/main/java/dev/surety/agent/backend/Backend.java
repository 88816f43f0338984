package dev.surety.agent.backend;

import dev.surety.agent.Agent;
import dev.surety.base.Host;
import java.util.List;
import java.util.Optional;

/// One way to run an agent. It says what to start and how to read it; the agent runner does the
/// rest.
public interface Backend {
  /// The name in the configuration, and that of the CLI.
  String id();

  /// The shell line that installs it.
  String installation();

  /// How to sign in, for a user whose CLI has no credentials.
  String signIn();

  default Optional<String> defaultModel() {
    return Optional.empty();
  }

  /// The family of every model that it runs, if there is just one.
  default Optional<String> family() {
    return Optional.empty();
  }

  /// The tools of an agent whose settings name none.
  default List<String> usualTools() {
    return List.of();
  }

  default boolean reportsCost() {
    return true;
  }

  /// The repository's instructions for builders. The first file that exists is used.
  default List<String> instructionFiles() {
    return List.of("AGENTS.md", "CLAUDE.md");
  }

  /// Files and folders at a repository's root that no flag stops this CLI from loading as its
  /// settings. They are kept out of the workspace.
  default List<String> projectSettings() {
    return List.of();
  }

  Account account(Agent agent, Host host);

  Launch launch(Assignment assignment, Account account);

  OutputReading reading(Assignment assignment);
}
