package dev.surety.gate;

import dev.surety.access.Accounts;
import dev.surety.access.Permissions;
import dev.surety.access.Ruling;
import dev.surety.agent.Agents;
import dev.surety.config.Config;
import dev.surety.forge.Request;
import dev.surety.forge.RequestCommits;
import dev.surety.ledger.Ledger;
import dev.surety.ledger.Signers;
import dev.surety.verify.Submission;
import java.util.ArrayList;
import java.util.List;

/// What approved verdicts say of a request that an agent opened or committed to.
record AgentReasons(Ledger ledger, Signers signers, Config config) {
  List<Reason> on(Request request, RequestCommits commits) {
    var accounts = new Accounts(config);
    var suspects =
        accounts.agents().stream()
            .filter(
                agent -> accounts.belongsTo(agent, request.author()) || accounts.hasAddress(agent))
            .toList();
    if (suspects.isEmpty()) {
      return List.of();
    }
    var repository = commits.repository();
    var whole = Submission.between(repository, commits.target(), commits.head());
    var permissions = new Permissions(ledger, signers, config);
    var reasons = new ArrayList<Reason>();
    for (var agent : suspects) {
      var parts = accounts.partOf(agent, request.author(), whole);
      var files =
          parts.stream()
              .flatMap(part ->
                  repository
                      .diff(repository.tree(part.base().orElseThrow()), part.after())
                      .stream())
              .toList();
      if (!parts.isEmpty()) {
        permissions
            .on(agent, Agents.resolve(config, agent).fingerprint(), files)
            .map(AgentReasons::reason)
            .ifPresent(reasons::add);
      }
    }
    return List.copyOf(reasons);
  }

  private static Reason reason(Ruling ruling) {
    return switch (ruling.clearance()) {
      case LANDS -> new Reason(Outcome.ALLOW, "access", ruling.reason(), "", "");
      case NEEDS_PERSON ->
          new Reason(Outcome.NEEDS_APPROVAL, "access", ruling.reason(), ruling.remedy(), "");
      case REFUSED ->
          Reason.block(
              "access",
              ruling.reason(),
              "Give this work to a person or another agent. " + ruling.remedy());
    };
  }
}
