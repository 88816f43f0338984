package dev.surety.agent;

import dev.surety.git.Tree;
import dev.surety.sandbox.Confinement;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// What an agent is asked to do, and where. Built by one thread, then handed to [AgentRunner].
public final class Job {
  final Agent agent;
  final Role role;
  final Tree base;
  final String prompt;
  final boolean writes;
  final Map<String, String> variables = new HashMap<>();
  final List<String> secrets = new ArrayList<>();
  final List<UnaryOperator<Confinement>> adjustments = new ArrayList<>();
  final Set<String> leftOut = new HashSet<>();
  Consumer<Path> preparation = _ -> {};

  @Nullable String trial;
  @Nullable String ticket;
  Traces.@Nullable Open parent;
  double budgetUsd = Double.POSITIVE_INFINITY;

  private Job(Agent agent, Role role, Tree base, String prompt, boolean writes) {
    this.agent = agent;
    this.role = role;
    this.base = base;
    this.prompt = prompt;
    this.writes = writes;
  }

  /// The resulting tree is written to the repository of `base`, so take that from a view made by
  /// [dev.surety.git.Repository#writingObjectsTo].
  public static Job writing(Agent agent, Role role, Tree base, String prompt) {
    return new Job(agent, role, base, prompt, true);
  }

  /// The workspace is mounted read-only, and the CLI is given no tool that writes.
  public static Job reading(Agent agent, Role role, Tree base, String prompt) {
    return new Job(agent, role, base, prompt, false);
  }

  public Job inTrial(String id) {
    trial = id;
    return this;
  }

  public Job forTicket(String id) {
    ticket = id;
    return this;
  }

  public Job readable(Path path) {
    return confined(confinement -> confinement.reading(path));
  }

  public Job hidden(Path path) {
    return confined(confinement -> confinement.hiding(path));
  }

  /// Adjusts the sandbox, after the preparation has run.
  public Job confined(UnaryOperator<Confinement> adjustment) {
    adjustments.add(adjustment);
    return this;
  }

  public Job variable(String name, String value) {
    variables.put(name, value);
    return this;
  }

  /// Runs on each attempt's workspace, after its one commit. What it adds there is part of the
  /// result unless git ignores it or it is left out. It may give this job more variables and paths.
  public Job prepared(Consumer<Path> step) {
    preparation = preparation.andThen(step);
    return this;
  }

  /// Paths that the preparation adds, and that are no part of the result.
  public Job leavingOut(Collection<String> paths) {
    leftOut.addAll(paths);
    return this;
  }

  /// One more text to keep out of what is stored.
  public Job secret(String text) {
    secrets.add(text);
    return this;
  }

  /// Stops the run with [Outcome#QUOTA] once it is known to have cost this much.
  public Job spendingAtMost(double usd) {
    budgetUsd = usd;
    return this;
  }

  public Job within(Traces.Open span) {
    parent = span;
    return this;
  }
}
