package dev.surety.cli.agent;

import dev.surety.agent.Agent;
import dev.surety.agent.AgentRunner;
import dev.surety.agent.Agents;
import dev.surety.agent.Outcome;
import dev.surety.agent.backend.Backends;
import dev.surety.base.UserError;
import dev.surety.canary.Canary;
import dev.surety.canary.CanaryHistory;
import dev.surety.canary.CanaryResult;
import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Terminal;
import dev.surety.cli.Usage;
import dev.surety.cli.test.TestCommands;
import dev.surety.config.Config;
import dev.surety.git.Git;
import dev.surety.git.Repository;
import dev.surety.store.Store;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;

/// `surety canary`.

final class CanaryCommand implements Command {
  private static final Flag AGENT =
      Flag.value(
          "agent",
          "NAME",
          "Test this agent. May be repeated. By default, all that are configured, or else installed.");
  private static final Flag HISTORY = Flag.toggle("history", "Show past results, and run nothing.");

  @Override
  public Usage usage() {
    return new Usage(
        "canary",
        "",
        "Check that each agent still acts, and that its output still parses.",
        "surety canary --agent claude",
        AGENT,
        HISTORY,
        TestCommands.UNSANDBOXED);
  }

  @Override
  public Exit run(Invocation call) {
    if (TestCommands.isInRepository(call)) {
      return run(call, call.config(), call.repository(), call.store());
    }
    // Outside any repository, an empty one in the cache keeps the history.
    var spare = call.host().cache().resolve("canary");
    Git.in(call.host(), call.directory()).run("init", "--quiet", spare.toString());
    try (var repository = Repository.open(call.host(), spare);
        var store = Store.open(repository.stateDirectory())) {
      return run(call, call.configOverride().orElse(Config.DEFAULTS), repository, store);
    }
  }

  private static Exit run(Invocation call, Config config, Repository repository, Store store) {
    var history = new CanaryHistory(store);
    if (call.has(HISTORY)) {
      var past =
          history.all().stream()
              .filter(result -> !call.has(AGENT) || call.values(AGENT).contains(result.agent()))
              .toList();
      call.print(past, out -> write(past, out));
      return Exit.OK;
    }
    var agents = chosen(call, config);
    var results = new ArrayList<CanaryResult>();
    try (var runner = AgentCommands.runner(call, config, store)) {
      var canary = new Canary(runner, repository, history);
      for (var agent : agents) {
        call.err().progress("Testing " + agent.name());
        try {
          results.add(canary.test(agent));
        } catch (UserError e) {
          if (agents.size() == 1) {
            throw e;
          }
          results.add(CanaryResult.notStarted(agent, e, call.host().clock().instant()));
        }
      }
    }
    call.err().progress("");
    call.print(results, out -> write(results, out));
    for (int i = 0; i < results.size(); i++) {
      if (results.get(i).outcome() == Outcome.CREDENTIALS) {
        call.err().line("hint: " + Backends.of(agents.get(i)).signIn());
      }
    }
    var statuses = results.stream().map(CanaryResult::status).toList();
    if (statuses.contains(CanaryResult.Status.BROKEN)) {
      return Exit.REFUSED;
    }
    return statuses.contains(CanaryResult.Status.UNTESTED) ? Exit.FAILED : Exit.OK;
  }

  private static List<Agent> chosen(Invocation call, Config config) {
    if (call.has(AGENT)) {
      return call.values(AGENT).stream()
          .distinct()
          .map(name -> Agents.resolve(config, name))
          .toList();
    }
    var configured = Agents.local(config);
    var agents = configured.isEmpty() ? Agents.installed(call.host(), config) : configured;
    if (agents.isEmpty()) {
      throw new UserError(
          "No agent is configured, and no agent's CLI is installed",
          "`surety doctor` shows how to install one. Or describe your own under [agents] in surety.toml.");
    }
    return agents;
  }

  private static void write(List<CanaryResult> results, Terminal out) {
    if (results.isEmpty()) {
      out.line("No results yet. Run `surety canary`.");
      return;
    }
    var rows = new ArrayList<List<String>>();
    rows.add(List.of("AGENT", "VERSION", "ACTED", "PARSED", "OUTCOME", "RESULT", "TIME"));
    for (var result : results) {
      rows.add(
          List.of(
              result.agent(),
              Figures.text(result.version()),
              result.acted() ? "yes" : "no",
              result.parsed() ? "yes" : "no",
              result.outcome().id(),
              result.status().id(),
              Figures.time(result.time())));
    }
    out.table(rows);
    var latest = new LinkedHashMap<String, CanaryResult>();
    results.forEach(result -> latest.put(result.agent(), result));
    for (var result : latest.values()) {
      Stream.of(
              result.detail(),
              result.regression().orElse(""),
              result.status() == CanaryResult.Status.BROKEN
                  ? "See `surety runs " + result.run() + "`."
                  : "",
              result.openNetwork() ? AgentRunner.OPEN_NETWORK_NOTICE : "")
          .filter(remark -> !remark.isEmpty())
          .forEach(remark -> out.line(Terminal.oneLine(result.agent() + ": " + remark)));
    }
  }
}
