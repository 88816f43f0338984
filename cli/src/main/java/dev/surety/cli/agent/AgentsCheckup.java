package dev.surety.cli.agent;

import dev.surety.agent.Agent;
import dev.surety.agent.Agents;
import dev.surety.agent.Installation;
import dev.surety.agent.backend.Account;
import dev.surety.agent.backend.Backends;
import dev.surety.agent.backend.CommandBackend;
import dev.surety.base.Host;
import dev.surety.base.Parallel;
import dev.surety.base.UserError;
import dev.surety.cli.Invocation;
import dev.surety.cli.test.Checkup;
import dev.surety.cli.test.Diagnosis;
import dev.surety.cli.test.TestCommands;
import dev.surety.config.Config;
import dev.surety.sandbox.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/// The lines of `surety doctor` on each vendor's CLI, and on each configured agent.
public final class AgentsCheckup implements Checkup {
  @Override
  public List<Diagnosis> examine(Invocation call) {
    var config =
        call.configOverride()
            .orElseGet(() -> TestCommands.isInRepository(call) ? call.config() : Config.DEFAULTS);
    var checkout = TestCommands.isInRepository(call) ? call.repository().root() : call.directory();
    var configured = Agents.local(config);
    var usual = Backends.CLIS.stream().map(backend -> Agents.resolve(config, backend.id()));
    var sandbox = Sandbox.ifAvailable(call.host());
    var started =
        Stream.concat(usual, configured.stream())
            .distinct()
            .map(agent ->
                Parallel.start(() ->
                    examine(agent, configured.contains(agent), call.host(), sandbox, checkout)))
            .toList();
    return started.stream().map(Parallel::result).toList();
  }

  private static Diagnosis examine(
      Agent agent, boolean isConfigured, Host host, Sandbox sandbox, Path checkout) {
    Installation found;
    try {
      found = Installation.of(agent, host, sandbox, checkout);
    } catch (UserError e) {
      return !isConfigured && host.find(agent.backend()).isEmpty()
          ? Diagnosis.missing(
              agent.name(), "not installed", "Run `" + Backends.of(agent).installation() + "`.")
          : Diagnosis.broken(agent.name(), String.valueOf(e.getMessage()), e.hint());
    }
    var hosts =
        Stream.concat(found.account().hosts().stream(), agent.network().stream())
            .distinct()
            .toList();
    var reach =
        agent.hasOpenNetwork()
            ? "open network"
            : hosts.isEmpty() ? "no network" : "reaches " + String.join(", ", hosts);
    if (agent.backend().equals(CommandBackend.ID)) {
      return Diagnosis.ok(agent.name(), found.executable() + "; " + reach);
    }
    if (found.version().isEmpty()) {
      return Diagnosis.broken(
          agent.name(),
          found.executable() + " does not tell its version inside the sandbox",
          "Try `"
              + found.executable()
              + " --version`, or reinstall it: `"
              + Backends.of(agent).installation()
              + "`.");
    }
    var program = found.version().get() + " at " + found.executable();
    boolean takesTurns = found.account().login().filter(Account.Login::refreshes).isPresent();
    return found
        .account()
        .credential()
        .map(source ->
            Diagnosis.ok(
                agent.name(),
                program
                    + "; uses "
                    + source
                    + (takesTurns ? ", one run at a time; " : "; ")
                    + reach))
        .orElseGet(() ->
            Diagnosis.missing(
                agent.name(), program + "; no key or login found", Backends.of(agent).signIn()));
  }
}
