package dev.surety.cli.test;

import dev.surety.base.Parallel;
import dev.surety.base.UserError;
import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Invocation;
import dev.surety.cli.Style;
import dev.surety.cli.Terminal;
import dev.surety.cli.Usage;
import dev.surety.cli.agent.AgentsCheckup;
import dev.surety.cli.evidence.ledger.LedgerCheckup;
import dev.surety.cli.gate.hook.HooksCheckup;
import java.util.List;
import java.util.Map;

/// `surety doctor`
final class DoctorCommand implements Command {
  @Override
  public Usage usage() {
    return new Usage(
        "doctor", "", "Show what was detected, what is missing, and the remedy.", "surety doctor");
  }

  private static List<Checkup> checkups() {
    return List.of(
        new RepositoryCheckup(),
        new SandboxCheckup(),
        new TestsCheckup(),
        new AgentsCheckup(),
        new HooksCheckup(),
        new LedgerCheckup());
  }

  @Override
  public Exit run(Invocation call) {
    var started =
        checkups().stream().map(checkup -> Parallel.start(() -> examine(checkup, call))).toList();
    // Outside a repository, several areas have the same complaint.
    var diagnoses =
        started.stream().map(Parallel::result).flatMap(List::stream).distinct().toList();
    call.print(Map.of("checks", diagnoses), out -> render(diagnoses, out));
    return Exit.OK;
  }

  private static List<Diagnosis> examine(Checkup checkup, Invocation call) {
    try {
      return checkup.examine(call);
    } catch (UserError e) {
      return List.of(Diagnosis.broken("surety", String.valueOf(e.getMessage()), e.hint()));
    }
  }

  private static void render(List<Diagnosis> diagnoses, Terminal out) {
    int width = diagnoses.stream().mapToInt(line -> line.topic().length()).max().orElse(0) + 2;
    for (var line : diagnoses) {
      var style =
          switch (line.status()) {
            case "ok" -> Style.GREEN;
            case "missing" -> Style.YELLOW;
            default -> Style.RED;
          };
      out.write(style, "%-9s".formatted(line.status()))
          .line(
              line.topic()
                  + " ".repeat(width - line.topic().length())
                  + Terminal.oneLine(line.detail()));
      if (!line.remedy().isEmpty()) {
        out.line(" ".repeat(9 + width) + Terminal.oneLine(line.remedy()));
      }
    }
  }
}
