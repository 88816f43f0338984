package dev.surety.gate.guard;

import dev.surety.base.Host;
import dev.surety.base.UserError;
import dev.surety.config.Config;
import dev.surety.config.GateSettings;
import dev.surety.gate.GuardRefusal;
import dev.surety.gate.Stamps;
import dev.surety.gate.guard.shell.Word;
import dev.surety.git.Repository;
import dev.surety.ledger.Actor;
import dev.surety.ledger.Ledger;
import dev.surety.store.Store;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/// Rules on what a command would do. Only a merge that names its request and head reaches the
/// forge.
///
/// @param directory where the agent is working
/// @param override settings that replace the default branch's
public record Guard(
    Host host, Path directory, Optional<Config> override, Caller caller, Mode mode) {
  public enum Mode {
    ENFORCE,
    /// Records what it would refuse. Spends no waiver and leaves no stamp.
    OBSERVE,
    /// Leaves no trace.
    EXPLAIN
  }

  private static final String OPEN_A_REQUEST =
      "Push to a branch of your own, open a request, and run `surety gate merge NUMBER`.";

  public List<Ruling> judge(List<Act> acts) {
    var rulings = new ArrayList<Ruling>();
    // What has an effect comes last, so that a command refused for another reason spends no waiver.
    for (var act : acts.stream().sorted(Comparator.comparing(Guard::hasEffect)).toList()) {
      if (!hasEffect(act) || Ruling.allAllow(rulings)) {
        rulings.add(rule(act));
      }
    }
    return rulings;
  }

  /// Keeps what was refused, or would have been, in the ledger. The command itself is left out,
  /// since it may hold a password.
  public void record(List<Ruling> rulings) {
    var refused = rulings.stream().filter(ruling -> !ruling.allowed()).map(Ruling::act).toList();
    if (!refused.isEmpty()) {
      try (var repository = Repository.open(host, directory);
          var store = Store.open(repository.stateDirectory())) {
        new Ledger(repository, store)
            .append(
                GuardRefusal.KIND,
                caller.name(),
                Actor.SURETY,
                new GuardRefusal(mode == Mode.ENFORCE, refused));
      }
    }
  }

  private static boolean hasEffect(Act act) {
    return act instanceof Act.Merge || act instanceof Act.Waiver;
  }

  private Ruling rule(Act act) {
    try {
      return switch (act) {
        case Act.Refused refused -> Ruling.refuse(act, refused.remedy());
        case Act.Push push ->
            inRepository(
                push.directory(),
                repository ->
                    onBranches(
                        act,
                        policy(repository),
                        Destinations.of(push, repository.map(Repository::git))));
        case Act.Write write ->
            inRepository(
                Optional.empty(),
                repository -> {
                  var policy = policy(repository);
                  return onBranches(
                      act,
                      policy,
                      List.of(write.branch().isEmpty() ? policy.defaultBranch() : write.branch()));
                });
        case Act.Waiver waiver ->
            inRepository(waiver.directory(), repository -> onWaiver(waiver, repository));
        case Act.SignOff _ ->
            caller.isSubAgent()
                ? Ruling.refuse(
                    act,
                    "A sub-agent may not. Report back, and leave the sign-off to the main agent.")
                : Ruling.allow(act, "No sub-agent made the call.");
        case Act.Merge merge -> new ForgeRulings(this).onMerge(merge);
        case Act.Review review -> new ForgeRulings(this).onReview(review);
      };
    } catch (UserError e) {
      return Ruling.refuse(act, "It could not be checked: " + e.getMessage(), e.hint());
    }
  }

  /// A folder that is unknown, or not there yet, is taken to be like the agent's own.
  private Ruling inRepository(Optional<Path> folder, Function<Optional<Repository>, Ruling> judge) {
    Repository repository;
    try {
      repository = Repository.open(host, folder.filter(Files::isDirectory).orElse(directory));
    } catch (UserError _) {
      return judge.apply(Optional.empty());
    }
    try (repository) {
      return judge.apply(Optional.of(repository));
    }
  }

  private Policy policy(Optional<Repository> repository) {
    return repository.map(found -> Policy.of(found, override)).orElse(Policy.UNKNOWN);
  }

  private static Ruling onBranches(Act act, Policy policy, List<String> branches) {
    for (var branch : branches) {
      var guarded = policy.protecting(branch);
      if (guarded.isPresent()) {
        return branch.contains(Word.UNKNOWN)
            ? Ruling.refuse(
                act,
                "The branch is named only at run time, and could be the protected "
                    + guarded.get()
                    + ". Write its name out.")
            : Ruling.refuse(
                act,
                guarded.get()
                    + " is protected: it changes only through the gate. "
                    + OPEN_A_REQUEST);
      }
    }
    return Ruling.allow(
        act, "It updates no protected branch (" + String.join(", ", policy.branches()) + ").");
  }

  private Ruling onWaiver(Act.Waiver waiver, Optional<Repository> repository) {
    var ask =
        "Tell a person what blocks the merge. They can run `surety gate waive` in their own terminal.";
    if (!policy(repository).config().get(GateSettings.AGENT_WAIVERS)) {
      return Ruling.refuse(waiver, "An agent may not issue a waiver. " + ask);
    }
    if (!caller.isSurelyMain()) {
      return Ruling.refuse(
          waiver, "Only the main agent may approve a waiver, and this may be a sub-agent. " + ask);
    }
    if (waiver.namesApprover()
        || waiver.request().computed()
        || !waiver.request().text().matches("\\d{1,9}")) {
      return Ruling.refuse(
          waiver,
          "Give the request's literal number and no --approver: the hook stamps you as the approver.");
    }
    if (mode == Mode.ENFORCE) {
      repository.ifPresent(found ->
          new Stamps(found).leave(Integer.parseInt(waiver.request().text()), caller.name()));
    }
    return Ruling.allow(waiver, "The main agent may approve waivers here, under the hook's stamp.");
  }
}
