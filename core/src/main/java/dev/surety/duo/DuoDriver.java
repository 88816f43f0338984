package dev.surety.duo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.agent.Agent;
import dev.surety.agent.Outcome;
import dev.surety.agent.Result;
import dev.surety.agent.Role;
import dev.surety.agent.Run;
import dev.surety.agent.Runs;
import dev.surety.agent.Telemetry;
import dev.surety.base.Json;
import dev.surety.base.Secrets;
import dev.surety.base.UserError;
import dev.surety.config.Config;
import dev.surety.config.DuoPrivilege;
import dev.surety.config.DuoSettings;
import dev.surety.forge.ForgeError;
import dev.surety.git.Repository;
import dev.surety.git.Tree;
import dev.surety.store.Store;
import dev.surety.trial.grade.PlantedKey;
import dev.surety.trial.unit.Driver;
import dev.surety.trial.unit.RunAgent;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Sets tasks to GitLab Duo flows, one at a time, in the shadow project.
public final class DuoDriver implements Driver {
  private static final int STORED_CLAIM = 256 << 10;

  /// How long other units hold back for the one whose flow an interrupted trial left running.
  private static final Duration RESUME_GRACE = Duration.ofSeconds(5);

  private record Connection(Shadow shadow, Transfer transfer, Toolchain toolchain) {}

  private final Repository repository;
  private final Config config;
  private final Runs runs;
  private final Memo<Posting> memo;
  private final Poll poll;
  private volatile boolean begun;
  private final Map<String, Outage> outages = new HashMap<>();
  private @Nullable Connection connection;
  private String furnishedFor = "";

  /// Contacts nothing until a Duo agent is checked or run.
  public DuoDriver(Repository repository, Store store, Config config) {
    this.repository = repository;
    this.config = config;
    runs = new Runs(store);
    memo = Posting.memo(store);
    poll = new Poll(config.get(DuoSettings.POLL));
  }

  @Override
  public synchronized void check(Agent agent, boolean budgeted) {
    if (budgeted || agent.limits().costUsd() != null) {
      throw new UserError(
          "The spending of " + agent.name() + " cannot be limited, since GitLab reports no cost",
          "Limit it with --max-runs.");
    }
    var _ = DuoPrivilege.of(agent.tools());
    var definition = config.get(DuoSettings.FLOW_FILE, agent.name());
    if (definition.isPresent() && config.file(definition.get()).isEmpty()) {
      throw new UserError(
          "The flow file " + definition.get() + " of " + agent.name() + " is missing",
          "Give its path from the folder of surety.toml.");
    }
    var flows = new Flows(connect().shadow());
    Optional.of(agent.command().getFirst())
        .filter(flow -> !flow.isEmpty())
        .ifPresent(flows::naming);
    if (memo.exclusively(memo::read).filter(posting -> posting.session() == null).isPresent()) {
      throw new UserError(
          "An earlier start request got no clear answer, so its flow may be running",
          inDoubt(flows));
    }
  }

  @Override
  public Result run(RunAgent unit, Tree workspace, PlantedKey key) {
    boolean resumes = memo.read().map(Posting::unit).orElse(unit.key()).equals(unit.key());
    if (!resumes) {
      var _ =
          new Poll(Duration.ofMillis(50))
              .until(RESUME_GRACE, () -> Optional.of(begun).filter(yes -> yes));
    }
    synchronized (this) {
      begun = true;
      return memo.exclusively(() -> runAlone(unit, workspace, key));
    }
  }

  private Result runAlone(RunAgent unit, Tree workspace, PlantedKey key) {
    var name = unit.agent().name();
    try {
      // Units that were already queued must not start flows after an outage.
      if (!outages.containsKey(name)) {
        var pending = memo.read();
        if (pending.filter(posting -> posting.session() == null).isPresent()) {
          throw new Outage(
              Outcome.RETRY,
              "A start request got no clear answer. " + inDoubt(new Flows(connect().shadow())));
        }
        var posting =
            pending
                .filter(found -> found.unit().equals(unit.key()))
                .orElseGet(() -> begin(unit, workspace, key));
        return finish(unit, workspace, key, posting);
      }
    } catch (ForgeError e) {
      outages.put(name, Outage.of(e).orElseThrow(() -> e));
    } catch (Outage e) {
      outages.put(name, e);
    }
    var outage = Objects.requireNonNull(outages.get(name));
    var ending = new Ending(outage.outcome(), String.valueOf(outage.getMessage()));
    var unknown = telemetry(unit, Trace.read(""), Duration.ZERO, null, null);
    return new Result(
        keep(unit, now(), ending, false, "", unknown, ""), workspace, "", "", List.of());
  }

  private Posting begin(RunAgent unit, Tree workspace, PlantedKey key) {
    var open = connect();
    var flows = new Flows(open.shadow());
    if (!furnishedFor.equals(unit.agent().name())) {
      open.shadow().furnish(open.toolchain().files(unit.agent().network()));
      furnishedFor = unit.agent().name();
    }
    memo.erase();
    open.shadow().sweep();
    var ready =
        new TaskSetter(
                open.shadow(), open.transfer(), poll, config.get(DuoSettings.PIPELINE_TIMEOUT))
            .set(unit, workspace, key);
    memo.write(ready.posting());
    try {
      var posting = ready.posting().takenUpBy(flows.start(ready.flow(), ready.request()));
      memo.write(posting);
      return posting;
    } catch (ForgeError e) {
      if (!Flows.startedNothing(e)) {
        throw new Outage(
            Outcome.RETRY, e.getMessage() + ". The flow may have started. " + inDoubt(flows));
      }
      memo.erase();
      throw e;
    }
  }

  private Result finish(RunAgent unit, Tree workspace, PlantedKey key, Posting posting) {
    var open = connect();
    var flows = new Flows(open.shadow());
    var session = Objects.requireNonNull(posting.session());
    var left = unit.agent().limits().timeout().minus(Duration.between(posting.began(), now()));
    var status =
        poll.until(left, () -> Optional.of(flows.status(session)).filter(Ending::hasEnded))
            .orElseGet(() -> flows.status(session));
    var took = Duration.between(posting.began(), now());
    // A resumed run was set with the key of the trial that began it.
    UnaryOperator<String> rekeyed = text -> text.replace(posting.key(), key.value());
    var lines = rekeyed.apply(traceOf(flows, session));
    var trace = Trace.read(lines);
    var harvest = Harvest.gather(open.shadow(), open.transfer(), posting, workspace);
    var claim =
        rekeyed.apply(
            Stream.concat(Stream.of(trace.lastWords()), harvest.said().stream())
                .distinct()
                .collect(Collectors.joining("\n\n"))
                .strip());
    var ending = Ending.of(status, trace);
    if (ending.outcome().isOutage()) {
      outages.put(unit.agent().name(), new Outage(ending.outcome(), ending.detail()));
    }
    var run =
        keep(
            unit,
            posting.began(),
            ending,
            trace.parsed(),
            key.redact(claim),
            telemetry(unit, trace, took, session.flow(), status),
            Json.write(session) + "\n" + key.redact(lines));
    memo.erase();
    return new Result(
        run,
        harvest.tree(),
        claim,
        rekeyed.apply(harvest.commits()),
        harvest.suggestions().stream().map(rekeyed).toList());
  }

  /// GitLab refuses a trace above 25 MB, and the work can be graded without it. One that only did
  /// not arrive is waited for, since it may show a leak.
  private static String traceOf(Flows flows, Flows.Session session) {
    try {
      return flows.trace(session);
    } catch (ForgeError e) {
      if (e.retryAfter().isPresent() && e.status() < 500) {
        throw e;
      }
      return "";
    }
  }

  private static Telemetry telemetry(
      RunAgent unit, Trace trace, Duration took, @Nullable String flow, @Nullable String status) {
    return new Telemetry(
        null,
        null,
        null,
        null,
        null,
        false,
        took.toMillis(),
        trace.firstToolMs(),
        trace.showsWork() ? trace.turns() : null,
        trace.tools(),
        null,
        unit.agent().model(),
        flow,
        status);
  }

  /// Surety cannot hold a flow to a network, so every run counts as having had an open one.
  private Run keep(
      RunAgent unit,
      Instant began,
      Ending ending,
      boolean parsed,
      String claim,
      Telemetry telemetry,
      String transcript) {
    var agent = unit.agent();
    var run =
        new Run(
            HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong()),
            agent.name(),
            agent.backend(),
            agent.family(),
            agent.fingerprint(),
            Role.BUILDER,
            unit.trial(),
            null,
            began,
            ending.outcome(),
            Secrets.redact(ending.detail()),
            null,
            ending.outcome().isOutage(),
            parsed,
            claim.substring(0, Math.min(claim.length(), STORED_CLAIM)),
            true,
            telemetry);
    try {
      var file = runs.transcript(run.id());
      Files.createDirectories(Objects.requireNonNull(file.getParent()));
      Files.createFile(
          file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
      Files.write(file, transcript.getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    runs.save(run);
    return run;
  }

  private Connection connect() {
    if (connection == null) {
      var toolchain = Toolchain.of(repository.tree("HEAD"), config);
      var shadow = Shadow.open(repository, config);
      connection = new Connection(shadow, new Transfer(shadow, config), toolchain);
    }
    return connection;
  }

  private static String inDoubt(Flows flows) {
    return "Stop it at " + flows.sessionsUrl() + ", then run `surety duo clean`.";
  }

  private Instant now() {
    return repository.host().clock().instant();
  }
}
