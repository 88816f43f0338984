package dev.surety.ticket.evidence;

import dev.surety.git.Commit;
import dev.surety.ledger.Standing;
import dev.surety.sandbox.Shell;
import dev.surety.spec.Check;
import dev.surety.ticket.evidence.Dossier.Item;
import dev.surety.ticket.evidence.Gap.Stage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/// Holds a ticket's records against one commit. Every rule is applied again here, since records
/// from two clones can each have been in order and still conflict.
final class Assessment {
  private final Dossier dossier;
  private final String commit;
  private final String hash;
  private final List<Gap> gaps;
  private final List<String> selfAttested = new ArrayList<>();
  private final Map<String, Observation> observations = new LinkedHashMap<>();

  /// `gaps` are those already found.
  Assessment(Dossier dossier, String commit, List<Gap> gaps) {
    this.dossier = dossier;
    this.commit = commit;
    this.gaps = new ArrayList<>(gaps);
    hash = dossier.spec().hash();
  }

  Readiness result() {
    dossier
        .reviews()
        .lacks()
        .forEach(lack -> gaps.add(new Gap(Stage.REVIEW, lack.message(), lack.remedy())));
    selfAttested.addAll(dossier.reviews().selfAttested());
    dossier.spec().checks().forEach(this::assessCheck);
    assessClickTest();
    assessSignOff();
    return new Readiness(
        commit,
        Optional.of(dossier.spec()),
        dossier.reviews().entries(),
        observations,
        gaps,
        selfAttested);
  }

  private void assessCheck(Check check) {
    boolean manual = check.method() == Check.Method.MANUAL;
    var remedy =
        command("evidence")
            + (manual ? " --check " + check.id() + " --note TEXT --human NAME" : "");
    var all =
        dossier.observations().stream()
            .filter(item -> item.body().check().equals(check.id()))
            .toList();
    Predicate<Observation> fresh = seen -> seen.spec().equals(hash) && seen.commit().equals(commit);
    var latest = latest(all, fresh);
    if (latest.isEmpty()) {
      gaps.add(
          absent(
              Stage.EVIDENCE,
              "Evidence for " + check.id(),
              all,
              fresh,
              seen -> staleness(seen.spec(), seen.commit()),
              remedy));
      return;
    }
    var observation = latest.get().body();
    observations.put(check.id(), observation);
    if (!observation.holdsFor(check)) {
      gaps.add(
          new Gap(
              Stage.EVIDENCE,
              check.id()
                  + " has no passing evidence on "
                  + Commit.abbreviate(commit)
                  + ": "
                  + check.target()
                  + " is recorded as "
                  + observation.result().id(),
              "commit a fix, then surety ticket evidence " + Shell.quote(dossier.ticket())));
    } else if (manual) {
      selfAttested.add(check.id() + ", a manual check, by " + latest.get().actor());
    }
  }

  private void assessClickTest() {
    var remedy = command("click-test") + " --deployed REV --url URL --result pass --human NAME";
    Predicate<ClickTest> fresh =
        test ->
            test.spec().equals(hash)
                && (test.commit().equals(commit) || dossier.contains(test.deployed(), commit));
    var latest = latest(dossier.clickTests(), fresh);
    if (latest.isEmpty()) {
      if (dossier.spec().header().needsClickTest()) {
        gaps.add(
            absent(
                Stage.CLICK_TEST,
                "The click-test",
                dossier.clickTests(),
                fresh,
                test -> staleness(test.spec(), test.deployed()),
                remedy));
      }
      return;
    }
    var tester = latest.get().actor();
    dossier
        .testerConflict(tester)
        .or(() ->
            Optional.of("The click-test by " + tester + " failed")
                .filter(_ -> !latest.get().body().passed()))
        .ifPresent(reason -> gaps.add(new Gap(Stage.CLICK_TEST, reason, remedy)));
    if (latest.get().standing() == Standing.SELF_ATTESTED) {
      selfAttested.add("click-test by " + tester);
    }
  }

  private void assessSignOff() {
    var remedy = command("signoff") + " --human NAME";
    Predicate<SignOff> fresh =
        signOff -> signOff.spec().equals(hash) && signOff.commit().equals(commit);
    var latest = latest(dossier.signOffs(), fresh);
    if (latest.isEmpty()) {
      gaps.add(
          absent(
              Stage.SIGN_OFF,
              "The sign-off",
              dossier.signOffs(),
              fresh,
              signOff -> staleness(signOff.spec(), signOff.commit()),
              remedy));
      return;
    }
    var signer = latest.get().actor();
    var conflict = dossier.signerConflict(signer);
    if (conflict.isPresent()) {
      gaps.add(new Gap(Stage.SIGN_OFF, conflict.get(), remedy));
    } else if (dossier.isOwner(signer)) {
      selfAttested.add("sign-off by " + signer + ", of their own ticket (solo)");
    } else if (latest.get().standing() == Standing.SELF_ATTESTED) {
      selfAttested.add("sign-off by " + signer);
    }
  }

  private static <T> Optional<Item<T>> latest(List<Item<T>> items, Predicate<T> fresh) {
    return items.reversed().stream()
        .filter(item -> item.standing().counts() && fresh.test(item.body()))
        .findFirst();
  }

  /// Says why no record counts: there is none, it is unsigned, or it is stale.
  private static <T> Gap absent(
      Stage stage,
      String what,
      List<Item<T>> items,
      Predicate<T> fresh,
      Function<T, String> staleness,
      String remedy) {
    if (items.stream().anyMatch(item -> fresh.test(item.body()))) {
      return new Gap(stage, what + " is not signed by an allowed signer", remedy + " --key FILE");
    }
    return new Gap(
        stage,
        what
            + (items.isEmpty()
                ? " is missing"
                : " is stale: " + staleness.apply(items.getLast().body())),
        remedy);
  }

  private String staleness(String spec, String on) {
    return spec.equals(hash)
        ? "it is on " + Commit.abbreviate(on) + ", not " + Commit.abbreviate(commit)
        : "the spec has changed since";
  }

  private String command(String name) {
    return "surety ticket "
        + name
        + " "
        + Shell.quote(dossier.ticket())
        + " --commit "
        + Commit.abbreviate(commit);
  }
}
