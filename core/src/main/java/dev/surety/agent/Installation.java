package dev.surety.agent;

import dev.surety.agent.backend.Account;
import dev.surety.agent.backend.Backends;
import dev.surety.base.Host;
import dev.surety.base.Parallel;
import dev.surety.sandbox.Sandbox;
import java.nio.file.Path;
import java.util.Optional;

/// An agent's program as this machine has it, found without running any job.
///
/// @param version what a CLI says it is; empty for a command, or a CLI that does not answer
public record Installation(String executable, Optional<String> version, Account account) {
  /// Throws a [UserError] when the program is missing. A relative one is looked for in `checkout`.
  public static Installation of(Agent agent, Host host, Sandbox sandbox, Path checkout) {
    var launcher = new Launcher(host, sandbox);
    var executable = launcher.command(agent, checkout, _ -> false).getFirst();
    var version = launcher.version(agent, executable);
    return new Installation(
        executable, Parallel.result(version), Backends.of(agent).account(agent, agent.on(host)));
  }
}
