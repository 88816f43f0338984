package dev.surety.rules.ci;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// The direction in which a setting of `surety.toml` asks less of a change.
enum Loosening {
  /// A list or table gains an entry, a number grows, or a flag is set.
  MORE,
  /// A list loses an entry, a number or a length of time shrinks, or a flag is cleared.
  LESS,
  /// A severity falls.
  MILDER,
  /// A command stops running a check, or stops failing with it.
  WEAKER_COMMAND,
  /// Any other value may be better or worse; only a person can tell.
  UNKNOWN;

  /// The keys that bear on what is accepted.
  static final Map<String, Loosening> BY_KEY = new HashMap<>();

  static {
    MORE.of("verify.ignore rules.*.ignore rules.*.note");
    MORE.of(
        "gate.advisory gate.own_jobs gate.other_tickets gate.no_checks gate.agent_waivers ticket.solo");
    MORE.of("agents.*.network agents.*.env trial.max_width trial.max_straying");
    LESS.of("verify.recent gate.require_ticket gate.require_spec guard.protected_branches");
    LESS.of("trial.bar trial.probes trial.whole_suite");
    MILDER.of("rules.*.severity");
    WEAKER_COMMAND.of("test.command");
    UNKNOWN.of("verify.default_branch ledger.signers ledger.remote roles.reviewer roles.guardian");
    UNKNOWN.of("test.setup test.setup_for_changes test.env");
    LESS.of("access.require_trial agents.*.accounts probation.requests");
    LESS.of("work.pull_requests patrol.detectors");
    MORE.of("work.ticket_budget work.daily_budget");
    UNKNOWN.of("areas.* work.branch roles.tester ab.judge");
  }

  private void of(String keys) {
    List.of(keys.split(" ", -1)).forEach(key -> BY_KEY.put(key, this));
  }
}
