package dev.surety.cli.agent;

import dev.surety.agent.Role;
import dev.surety.agent.Runs;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/// The flags that choose among the stored runs.
final class RunChoice {
  private static final Flag AGENT = Flag.value("agent", "NAME", "Only this agent's runs.");
  private static final Flag ROLE =
      Flag.value("role", "ROLE", "Only runs in this role, such as builder.");
  private static final Flag TRIAL = Flag.value("trial", "ID", "Only this trial's runs.");
  private static final Flag TICKET = Flag.value("ticket", "ID", "Only this ticket's runs.");
  private static final Flag SINCE =
      Flag.value("since", "TIME", "Only runs this recent, such as 30d.");

  static final String NONE =
      "No runs. `surety canary`, `surety trial --agent NAME` and `surety verify --agent NAME` make them.";

  private RunChoice() {}

  static List<Flag> flagsAfter(Flag... own) {
    return Stream.concat(Stream.of(own), Stream.of(AGENT, ROLE, TRIAL, TICKET, SINCE)).toList();
  }

  static Runs.Filter of(Invocation call) {
    var role = call.choice(ROLE, Stream.of(Role.values()).map(Role::id).toList());
    return new Runs.Filter(
        call.value(AGENT).orElse(null),
        role.map(id -> Role.valueOf(id.toUpperCase(Locale.ROOT))).orElse(null),
        call.value(TRIAL).orElse(null),
        call.value(TICKET).orElse(null),
        call.duration(SINCE).map(call.host().clock().instant()::minus).orElse(Instant.EPOCH));
  }
}
