package dev.surety.cli.evidence.spec;

import dev.surety.base.Plural;
import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Usage;
import dev.surety.cli.evidence.ledger.Base;
import dev.surety.cli.evidence.ledger.LedgerFlags;
import dev.surety.spec.Problem;
import dev.surety.spec.Reviews;
import java.util.ArrayList;
import java.util.List;

public final class SpecStatus implements Command {
  private static final Flag UPDATE =
      Flag.toggle("update", "Also rewrite the file's table of reviews from the ledger.");

  private record Result(
      String hash,
      List<Problem> problems,
      List<Problem> warnings,
      List<Reviews.Entry> reviews,
      List<String> selfAttested) {}

  @Override
  public Usage usage() {
    return new Usage(
        "spec status",
        "FILE",
        "List what keeps a spec from being linted and reviewed.",
        "surety spec status specs/reset-links.md",
        UPDATE);
  }

  @Override
  public Exit run(Invocation call) {
    var file = SpecFile.read(call, call.operands().getFirst());
    var spec = file.spec();
    var signers = Base.of(call).signers();
    var breaks = LedgerFlags.ledger(call).breaksInFull();
    var reviews = file.reviews(call, signers);
    var problems = new ArrayList<>(spec.problems());
    int line = (int) Math.max(1, Math.min(spec.coreLines() + 1L, file.markdown().lines().count()));
    breaks.forEach(
        broken -> problems.add(new Problem(line, broken.message() + ". Next: " + broken.remedy())));
    reviews
        .lacks()
        .forEach(
            lack -> problems.add(new Problem(line, lack.message() + ". Next: " + lack.remedy())));
    if (call.has(UPDATE)) {
      file.refreshTable(call, signers);
    }
    call.print(
        new Result(
            spec.hash(), problems, spec.warnings(), reviews.entries(), reviews.selfAttested()),
        out -> {
          out.table(
              reviews.entries().stream()
                  .map(entry ->
                      List.of(
                          entry.review().role(),
                          entry.review().verdict(),
                          entry.reviewer().toString(),
                          entry.state()))
                  .toList());
          file.print(out, "error", problems);
          file.print(out, "warning", spec.warnings());
          LedgerFlags.listSelfAttested(out, reviews.selfAttested());
          out.line(
              (problems.isEmpty()
                      ? "Reviewed."
                      : "Not ready: " + Plural.of(problems.size(), "problem") + ".")
                  + " SHA-256: "
                  + spec.hash());
        });
    return problems.isEmpty() ? Exit.OK : Exit.REFUSED;
  }
}
