package dev.surety.cli.evidence.spec;

import dev.surety.agent.AgentRunner;
import dev.surety.agent.Agents;
import dev.surety.agent.Run;
import dev.surety.agent.Runs;
import dev.surety.base.Scratch;
import dev.surety.base.Secrets;
import dev.surety.base.Sha256;
import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Usage;
import dev.surety.cli.evidence.ledger.Base;
import dev.surety.cli.evidence.ledger.LedgerFlags;
import dev.surety.git.Commit;
import dev.surety.ledger.Actor;
import dev.surety.ledger.Person;
import dev.surety.ledger.Refusal;
import dev.surety.spec.AgentReview;
import dev.surety.spec.ModelReport;
import dev.surety.spec.Review;
import dev.surety.spec.Spec;
import java.util.List;
import java.util.stream.Stream;

public final class SpecReview implements Command {
  private static final int REPORT_LIMIT = 32_000;

  private static final Flag ROLE =
      Flag.value(
          "role",
          "ROLE",
          "adversarial (how does it go wrong?) or acceptance (is it wanted, and checkable?).");
  private static final Flag VERDICT =
      Flag.value("verdict", "VERDICT", "A person's verdict: accept or block.");
  private static final Flag SOURCE =
      Flag.value("source", "TEXT", "Where a person gave the review.");
  private static final Flag AGENT =
      Flag.value("agent", "NAME", "Have Surety run this agent as the reviewer.");
  private static final Flag RUN =
      Flag.value("run", "ID", "Take the review from an agent's run on record.");
  private static final Flag REPORT =
      Flag.value("report", "FILE", "Take the review from a model's report.");
  private static final Flag MODEL =
      Flag.value("model", "NAME", "The model that wrote the report, unless it has a Model: line.");

  /// A review before it is bound to a role and a text.
  private record Opinion(
      Actor reviewer, String family, String verdict, String source, String report) {
    static Opinion of(Run run, String verdict) {
      return new Opinion(
          Actor.agent(run.agent()), run.family(), verdict, "run " + run.id(), run.claim());
    }
  }

  @Override
  public Usage usage() {
    return new Usage(
        "spec review",
        "FILE",
        "Record a review of the spec's exact text.",
        "surety spec review specs/reset-links.md --role acceptance --verdict accept --human NAME --source \"design meeting\"",
        ROLE,
        LedgerFlags.HUMAN,
        VERDICT,
        SOURCE,
        LedgerFlags.KEY,
        AGENT,
        RUN,
        REPORT,
        MODEL);
  }

  @Override
  public Exit run(Invocation call) {
    var role = call.choice(ROLE, Review.ROLES).orElseGet(() -> call.required(ROLE));
    var stated = call.choice(VERDICT, List.of(Review.ACCEPT, Review.BLOCK));
    if (Stream.of(LedgerFlags.HUMAN, AGENT, RUN, REPORT).filter(call::has).count() != 1) {
      throw call.misuse("Name one reviewer, with --human, --agent, --run or --report");
    }
    var person = LedgerFlags.person(call);
    var file = SpecFile.read(call, call.operands().getFirst());
    var spec = file.spec().linted(file.name());
    var base = Base.of(call);
    var ledger = LedgerFlags.wholeLedger(call);

    var opinion =
        person.isPresent()
            ? ofPerson(call, person.get())
            : call.has(REPORT) ? ofReport(call, spec, role) : ofAgent(call, file, base, role);
    if (stated.isPresent() && !stated.get().equals(opinion.verdict())) {
      throw new Refusal(
          "The verdict of "
              + opinion.reviewer()
              + " is "
              + opinion.verdict()
              + ", not "
              + stated.get(),
          "Leave --verdict out: it is for a person's review.");
    }
    file.reviews(call, base.signers()).admit(role, opinion.reviewer(), opinion.family());
    var report = Secrets.redact(opinion.report());
    var review =
        new Review(
            role,
            opinion.verdict(),
            file.path(call),
            spec.hash(),
            opinion.family(),
            opinion.source(),
            report.substring(0, Math.min(report.length(), REPORT_LIMIT)));
    var record =
        person.isPresent()
            ? ledger.append(Review.KIND, spec.hash(), person.get(), review)
            : ledger.append(Review.KIND, spec.hash(), opinion.reviewer(), review);
    file.refreshTable(call, base.signers());
    if (call.has(AGENT) && !call.wantsJson()) {
      call.out().line(review.report().strip());
    }
    LedgerFlags.report(
        call,
        record,
        "Recorded the " + role + " review by " + opinion.reviewer() + ": " + opinion.verdict());
    return Exit.OK;
  }

  private static Opinion ofPerson(Invocation call, Person person) {
    if (call.required(SOURCE).isBlank()) {
      throw call.misuse("--source must say where the review was given");
    }
    return new Opinion(person.actor(), "", call.required(VERDICT), call.required(SOURCE), "");
  }

  private static Opinion ofReport(Invocation call, Spec spec, String role) {
    var text = call.read(call.required(REPORT), 1);
    var report = ModelReport.read(text, role, spec.hash());
    var model =
        report
            .model()
            .or(() -> call.value(MODEL))
            .filter(name -> !name.isBlank())
            .orElseThrow(
                () -> call.misuse("The report has no Model: line, so --model NAME is required"));
    return new Opinion(
        Actor.model(model),
        ModelReport.family(call.config(), model),
        report.verdict(),
        call.value(SOURCE).orElse("report " + Commit.abbreviate(Sha256.of(text))),
        text);
  }

  private static Opinion ofAgent(Invocation call, SpecFile file, Base base, String role) {
    if (call.has(RUN)) {
      var run =
          new Runs(call.store())
              .find(call.required(RUN))
              .orElseThrow(() ->
                  new Refusal(
                      "No run " + call.required(RUN) + " is on record",
                      "Use --agent NAME to have Surety run the reviewer."));
      return Opinion.of(run, AgentReview.verdictOnRecord(run, file.spec(), role));
    }
    var repository = call.repository();
    var agent = Agents.resolve(call.config(), call.required(AGENT));
    file.reviews(call, base.signers()).admit(role, Actor.agent(agent.name()), agent.family());
    try (var runner = new AgentRunner(call.host(), call.config(), call.store());
        var scratch = Scratch.create();
        var view = repository.writingObjectsTo(scratch.path())) {
      runner.check(agent, repository.root());
      if (agent.hasOpenNetwork()) {
        call.err().line(AgentRunner.OPEN_NETWORK_NOTICE);
      }
      call.err().progress(agent.name() + " is reviewing " + file.name());
      var run =
          AgentReview.run(
              runner,
              agent,
              view.findCommit("HEAD").map(view::tree).orElseGet(view::emptyTree),
              file.spec(),
              role);
      return Opinion.of(run, AgentReview.verdict(run));
    } finally {
      call.err().raw("");
    }
  }
}
