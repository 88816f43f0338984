package dev.surety.cli.verify;

import dev.surety.agent.Agent;
import dev.surety.agent.Agents;
import dev.surety.agent.Outcome;
import dev.surety.agent.backend.Backends;
import dev.surety.base.UserError;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.agent.AgentCommands;
import dev.surety.config.AgentSettings;
import dev.surety.config.Config;
import dev.surety.verify.Judgement;
import dev.surety.verify.opinion.SecondOpinion;
import java.util.List;
import java.util.stream.Stream;

/// `verify --agent`: a second opinion on whether the diff matches the claim.

final class OpinionOption implements VerifyOption {
  private static final Flag AGENT =
      Flag.value(
          "agent", "NAME", "Also ask this read-only agent whether the diff matches the claim.");
  private static final Flag BUILDER =
      Flag.value(
          "builder",
          "NAME",
          "The agent or model that wrote the change. --agent must be of another family.");

  @Override
  public List<Flag> flags() {
    return List.of(AGENT, BUILDER);
  }

  @Override
  public Judgement refine(Invocation call, Judgement judgement) {
    var config = judgement.change().config();
    var verifier =
        resolve(
            call,
            config,
            call.value(AGENT).orElseThrow(() -> call.misuse("--builder needs --agent")));
    var builder = call.value(BUILDER).or(() -> config.get(AgentSettings.BUILDER));
    builder.ifPresent(
        name -> SecondOpinion.requireOtherFamily(verifier, name, Agents.family(config, name)));
    SecondOpinion.Opinion opinion;
    try (var runner = AgentCommands.runner(call, config, call.store())) {
      call.err().progress("Asking " + verifier.name() + " for a second opinion");
      opinion =
          new SecondOpinion(runner, verifier, job -> job)
              .ask(judgement.change(), judgement.findings());
    }
    call.err().progress("");
    var refined =
        judgement.withFindings(
            Stream.concat(judgement.findings().stream(), opinion.findings().stream()).toList());
    if (opinion.failure().isPresent() && !refined.blocks()) {
      var run = opinion.runs().getLast();
      throw new UserError(
          String.join(" ", opinion.notices()),
          run.outcome() == Outcome.CREDENTIALS
              ? Backends.of(verifier).signIn()
              : "The change has not passed. See `surety runs " + run.id() + "`, then try again.");
    }
    for (var notice : opinion.notices()) {
      refined = refined.withNotice(notice);
    }
    return builder.isPresent()
        ? refined
        : refined.withNotice(
            "The builder is not known, so it may be of the verifier's family. Name it with --builder.");
  }

  private static Agent resolve(Invocation call, Config config, String name) {
    if (!config.names("agents").contains(name)
        && call.config().names("agents").contains(name)
        && Backends.find(name).isEmpty()) {
      throw new UserError(
          "The agent " + name + " is in your surety.toml, but not in the base commit's",
          "A change cannot choose its own judge. To use your settings anyway, pass --config surety.toml.");
    }
    return Agents.resolve(config, name);
  }
}
