package dev.surety.cli.duo;

import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Usage;
import dev.surety.duo.Cleanup;
import dev.surety.duo.Shadow;
import java.util.Map;

/// `surety duo clean`.
final class DuoClean implements Command {
  private static final Flag DELETE = Flag.toggle("delete", "Delete the shadow project itself.");

  @Override
  public Usage usage() {
    return new Usage(
        "duo clean",
        "",
        "Delete the tasks, and what flows made of them, from the shadow project.",
        "surety duo clean",
        DELETE);
  }

  @Override
  public Exit run(Invocation call) {
    var swept = new Cleanup(call.repository(), call.store(), call.config()).sweep(call.has(DELETE));
    call.print(
        swept.<Object>map(found -> found).orElse(Map.of()),
        out ->
            out.line(
                swept
                    .map(found -> describe(found, call.has(DELETE)))
                    .orElse("The shadow project does not exist.")));
    return Exit.OK;
  }

  private static String describe(Shadow.Swept swept, boolean deleted) {
    return deleted
        ? "Asked GitLab to delete " + swept.shadow() + "."
        : "Deleted from %s: branches %d, merge requests %d, issues %d, pipelines %d."
            .formatted(
                swept.shadow(),
                swept.branches(),
                swept.mergeRequests(),
                swept.issues(),
                swept.pipelines());
  }
}
