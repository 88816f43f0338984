package dev.surety.work;

import dev.surety.agent.Agent;
import dev.surety.agent.Agents;
import dev.surety.agent.Role;
import dev.surety.agent.backend.CommandBackend;
import dev.surety.base.Host;
import dev.surety.base.UserError;
import dev.surety.config.Config;
import dev.surety.config.WorkSettings;
import dev.surety.ticket.Ticket;
import dev.surety.verify.opinion.SecondOpinion;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Who takes which job: the agents that `[roles]` names, and otherwise the best of those that are
/// configured or installed.
public record Roles(Host host, Config config) {
  /// The ticket types that go to a builder.
  public static final List<String> BUILT = List.of("task", "feature", "bug", "chore");

  /// The ticket types that go to a scout.
  public static final List<String> SCOUTED = List.of("spike", "investigation");

  public static Optional<Role> of(Ticket ticket) {
    return BUILT.contains(ticket.type())
        ? Optional.of(Role.BUILDER)
        : Optional.of(Role.SCOUT).filter(_ -> SCOUTED.contains(ticket.type()));
  }

  public Agent builder() {
    return named(Role.BUILDER)
        .or(() -> unassigned().findFirst())
        .or(() -> installed("sonnet").findFirst())
        .orElseThrow(() ->
            new UserError(
                "No agent can build: none is configured, and no agent's CLI is installed",
                "`surety doctor` shows how to install one. Or describe your own under [agents], and name it as roles.builder."));
  }

  /// The builder, then those that may take a ticket which access keeps from it.
  List<Agent> builders() {
    var others =
        unassigned()
            .filter(agent ->
                findGuardian(agent.family())
                    .filter(judge -> differs(judge, agent.family()))
                    .isPresent());
    return Stream.concat(Stream.of(builder()), others).distinct().toList();
  }

  public Agent scout() {
    return named(Role.SCOUT)
        .or(() -> installed("sonnet").findFirst())
        .or(() -> named(Role.REVIEWER))
        .orElseGet(this::builder);
  }

  Agent reviewer(String builderFamily) {
    return named(Role.REVIEWER).orElseGet(() -> guardian(builderFamily));
  }

  Optional<Agent> tester() {
    return named(Role.TESTER);
  }

  public Agent guardian(String builderFamily) {
    return findGuardian(builderFamily)
        .orElseThrow(() ->
            new UserError(
                "There is no guardian of another family than the builder's, " + builderFamily,
                "Set roles.guardian to an agent of another model line, such as \"claude:opus\". Nothing was spent."));
  }

  /// Everyone who might judge, the likeliest first.
  public List<Agent> judges() {
    var cast = Stream.of(Role.GUARDIAN, Role.REVIEWER).flatMap(role -> named(role).stream());
    return Stream.of(cast, unassigned(), installed("opus"), installed("sonnet"))
        .flatMap(some -> some)
        .distinct()
        .toList();
  }

  /// The team of the usual builder. Only for another builder is a named guardian ever passed over.
  List<Agent> team() {
    var builder = builder();
    named(Role.GUARDIAN)
        .ifPresent(guardian ->
            SecondOpinion.requireOtherFamily(guardian, builder.name(), builder.family()));
    return team(builder);
  }

  /// The builder and its judges. Refuses a team in which the guardian is of the builder's family.
  public List<Agent> team(Agent builder) {
    var guardian = guardian(builder.family());
    SecondOpinion.requireOtherFamily(guardian, builder.name(), builder.family());
    return Stream.concat(
            Stream.of(builder, reviewer(builder.family()), guardian), tester().stream())
        .distinct()
        .toList();
  }

  /// Those whose back ends the canary tests. It asks for a file, which a judging program cannot
  /// give.
  public List<Agent> canaries() {
    var judging =
        Stream.of(Role.REVIEWER, Role.GUARDIAN, Role.TESTER, Role.SCOUT)
            .flatMap(role -> named(role).stream())
            .map(Agent::name)
            .collect(Collectors.toCollection(HashSet::new));
    config.get(WorkSettings.JUDGE).ifPresent(judging::add);
    var configured = Agents.configured(config);
    var able =
        configured.stream()
            .filter(agent ->
                !agent.backend().equals(CommandBackend.ID) || !judging.contains(agent.name()));
    return configured.isEmpty()
        ? installed("sonnet").toList()
        : Stream.concat(named(Role.BUILDER).stream(), able).distinct().toList();
  }

  private Optional<Agent> findGuardian(String builderFamily) {
    return judges().stream()
        .filter(judge -> differs(judge, builderFamily))
        .findFirst()
        .or(() -> named(Role.GUARDIAN));
  }

  private static boolean differs(Agent agent, String family) {
    return !agent.family().equals(family) && !agent.family().equals(Agent.UNKNOWN_FAMILY);
  }

  private Optional<Agent> named(Role role) {
    return Agents.forRole(config, role);
  }

  private Stream<Agent> unassigned() {
    var cast = Stream.of(Role.values()).flatMap(role -> named(role).stream()).toList();
    return Agents.configured(config).stream()
        .filter(agent ->
            !cast.contains(agent)
                && !config.get(WorkSettings.JUDGE).equals(Optional.of(agent.name())));
  }

  private Stream<Agent> installed(String claudeModel) {
    return Agents.installed(host, config).stream()
        .map(agent ->
            agent.name().equals("claude")
                ? Agents.resolve(config, "claude:" + claudeModel)
                : agent);
  }
}
