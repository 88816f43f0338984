package dev.surety.cli.evidence.spec;

import dev.surety.base.Plural;
import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Invocation;
import dev.surety.cli.Usage;
import dev.surety.spec.Problem;
import java.util.List;

public final class SpecLint implements Command {
  private record Result(String hash, List<Problem> problems, List<Problem> warnings) {}

  @Override
  public Usage usage() {
    return new Usage(
        "spec lint",
        "FILE",
        "Report every problem in a spec, or pass it with its hash.",
        "surety spec lint specs/reset-links.md");
  }

  @Override
  public Exit run(Invocation call) {
    var file = SpecFile.read(call, call.operands().getFirst());
    var spec = file.spec();
    call.print(
        new Result(spec.hash(), spec.problems(), spec.warnings()),
        out -> {
          file.print(out, "error", spec.problems());
          file.print(out, "warning", spec.warnings());
          out.line(
              spec.problems().isEmpty()
                  ? "The spec passes. SHA-256: " + spec.hash()
                  : Plural.of(spec.problems().size(), "problem") + ".");
        });
    return spec.problems().isEmpty() ? Exit.OK : Exit.REFUSED;
  }
}
