package dev.surety.gate;

import dev.surety.base.Host;
import dev.surety.config.Config;
import dev.surety.forge.Check;
import dev.surety.forge.ScriptedForge;
import dev.surety.git.Repository;
import dev.surety.ledger.Person;
import dev.surety.ledger.Signers;
import dev.surety.store.Store;
import dev.surety.testkit.TestRepository;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;

/// A real clone with its gate, in front of a scripted forge whose request is the branch `feature`.
public final class Clone implements AutoCloseable {
  public final TestRepository files;
  public final ScriptedForge forge;
  public final Repository repository;
  public final Store store;
  public final Gate gate;

  /// How far the gate's clock is ahead.
  public Duration later = Duration.ZERO;

  private Clone(TestRepository files, ScriptedForge forge) {
    this.files = files;
    this.forge = forge;
    InstantSource time = () -> Instant.now().plus(later);
    repository =
        Repository.open(new Host(files.environment(), time.withZone(ZoneOffset.UTC)), files.root());
    store = Store.open(repository.stateDirectory());
    gate = new Gate(repository, store, forge, Optional.empty());
  }

  /// `base` holds names and contents in turn. The clone is its own `origin`.
  public static Clone of(Path folder, String... base) {
    var files = new TestRepository(folder);
    for (int i = 0; i < base.length; i += 2) {
      files.write(base[i], base[i + 1]);
    }
    files.commit("Start", Duration.ofDays(90));
    files.git("remote", "add", "origin", files.root().toString());
    files.git("switch", "--quiet", "--create", "feature");
    return new Clone(files, new ScriptedForge()).push("discount.py", "RATE = 0.9\n");
  }

  /// A clone of this one's `main`, with a ledger of its own.
  Clone another(Path folder, String depth) {
    var other = new TestRepository(folder);
    other.git("remote", "add", "origin", files.root().toUri().toString());
    other.git("fetch", "--quiet", depth, "origin", "main");
    return new Clone(other, forge);
  }

  public Clone push(String path, String text) {
    forge.head = files.write(path, text).commit("Add a discount");
    return this;
  }

  public Decision decide() {
    return gate.preview(1, Optional.empty());
  }

  public Waiver waiver(String excuse) {
    return new Waiver(
        forge.project().id(), 1, forge.head, List.of(excuse), "Staging is down", "t-1");
  }

  /// Makes a check fail, and has a person waive it.
  public String waiveRedCheck() {
    forge.checks.add(Check.of("e2e", "failure"));
    return new Waivers(gate.ledger()).issue(waiver("check:e2e"), Person.unsigned("ana")).id();
  }

  /// Without the notes of `verify`.
  List<String> reasons() {
    return reasons(decide()).stream().filter(reason -> !reason.equals("ALLOW finding")).toList();
  }

  static List<String> reasons(Decision decision) {
    return decision.reasons().stream()
        .map(reason -> (reason.outcome() + " " + reason.code() + " " + reason.excuse()).strip())
        .toList();
  }

  public GateReport report(int limit) {
    return GateReport.of(
        gate.ledger(),
        Signers.of(repository.tree("main"), Config.DEFAULTS),
        Config.DEFAULTS,
        limit);
  }

  @Override
  public void close() {
    store.close();
    repository.close();
  }
}
