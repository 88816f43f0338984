package dev.surety.access;

import dev.surety.agent.Agent;
import dev.surety.agent.Agents;
import dev.surety.agent.backend.Backends;
import dev.surety.config.AccessSettings;
import dev.surety.config.Areas;
import dev.surety.config.Config;
import dev.surety.git.FileChange;
import dev.surety.ledger.Ledger;
import dev.surety.ledger.Signers;
import dev.surety.trial.verdict.Verdict;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/// What the approved verdicts let agents do. Every question reads the ledger afresh.
public final class Permissions {
  private final Grants grants;
  private final Signers signers;
  private final Config config;

  /// To judge a change, `signers` and `config` must be its base's.
  public Permissions(Ledger ledger, Signers signers, Config config) {
    grants = new Grants(ledger);
    this.signers = signers;
    this.config = config;
  }

  /// The ruling of the strictest area that `files` touch. Empty when access has no say, because the
  /// agent is untried and no trial is demanded.
  public Optional<Ruling> on(String agent, String fingerprint, List<FileChange> files) {
    return grants
        .mandate(agent, fingerprint, signers)
        .map(mandate ->
            touched(mandate.grant(), files).stream()
                .map(mandate::in)
                .max(Comparator.comparing(Ruling::clearance))
                .orElseGet(() -> mandate.in(Optional.empty())))
        .or(() -> untried(agent));
  }

  /// Why an agent should be given no work: it is refused overall, and hired in no area.
  public Optional<Ruling> refusalOf(Agent agent) {
    return grants
        .mandate(agent.name(), agent.fingerprint(), signers)
        .filter(mandate -> mandate.ceiling() == Verdict.NO_HIRE || !mandate.grant().hiredAnywhere())
        .map(mandate -> mandate.in(Optional.empty()))
        .filter(ruling -> ruling.clearance() == Clearance.REFUSED);
  }

  /// Where an agent stands, as the settings describe it today.
  public Optional<Mandate> mandate(String agent) {
    return grants.mandate(agent, today(agent).map(Agent::fingerprint).orElse(""), signers);
  }

  /// Those of all agents that have an approved verdict and still exist.
  public List<Mandate> mandates() {
    return grants.agents(signers).stream()
        .filter(agent -> today(agent).isPresent())
        .flatMap(agent -> mandate(agent).stream())
        .toList();
  }

  /// The verdicts on agents that have been edited since.
  public List<Grant> stale() {
    return mandates().stream().filter(Mandate::stale).map(Mandate::grant).toList();
  }

  public Roster roster() {
    var mandates = new LinkedHashMap<String, Mandate>();
    mandates().forEach(mandate -> mandates.put(mandate.grant().agent(), mandate));
    var areas =
        Stream.concat(
                mandates.values().stream()
                    .flatMap(mandate -> mandate.grant().areas().stream())
                    .map(Grant.Area::name),
                config.names("areas").stream())
            .distinct()
            .sorted()
            .toList();
    var rows =
        Stream.concat(
                Agents.configured(config).stream().map(Agent::name), mandates.keySet().stream())
            .distinct()
            .map(name ->
                Optional.ofNullable(mandates.get(name))
                    .map(mandate ->
                        Roster.Row.of(
                            mandate, areas, config.get(AccessSettings.PROBATION_REQUESTS)))
                    .orElseGet(() ->
                        Roster.Row.untried(
                            name,
                            areas,
                            untried(name).map(Ruling::clearance).orElse(Clearance.LANDS))))
            .toList();
    return new Roster(areas, rows);
  }

  /// A path is in the area that it had at the trial, and also in the one configured for it now, so
  /// redrawing the areas can tighten access but never widen it.
  private Set<Optional<String>> touched(Grant grant, List<FileChange> files) {
    var tried = grant.layout();
    var configured = Areas.of(config, List::of);
    var touched = new LinkedHashSet<Optional<String>>();
    files.stream()
        .flatMap(file -> Stream.of(file.oldPath(), file.path()))
        .distinct()
        .forEach(path -> {
          touched.add(tried.of(path));
          configured.of(path).ifPresent(area -> touched.add(Optional.of(area)));
        });
    return touched;
  }

  private Optional<Ruling> untried(String agent) {
    return Optional.of(
            new Ruling(
                Clearance.NEEDS_PERSON,
                "The agent "
                    + agent
                    + " has no approved verdict, and "
                    + AccessSettings.REQUIRE_TRIAL.key()
                    + " demands one.",
                "Get one with `surety trial --agent "
                    + agent
                    + "`, then `surety access approve "
                    + agent
                    + "`."))
        .filter(_ -> config.get(AccessSettings.REQUIRE_TRIAL));
  }

  /// The agent that the settings describe under this name, if any.
  public Optional<Agent> today(String name) {
    var table = name.split(":", 2)[0];
    boolean exists =
        config.names("agents").contains(name)
            || config.names("agents").contains(table)
            || table.equals(Agent.DUO)
            || Backends.CLIS.stream().anyMatch(backend -> backend.id().equals(table));
    return exists ? Optional.of(Agents.resolve(config, name)) : Optional.empty();
  }
}
