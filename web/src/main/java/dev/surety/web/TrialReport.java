package dev.surety.web;

import dev.surety.base.UserError;
import dev.surety.base.WholeFile;
import dev.surety.trial.Trial;
import dev.surety.trial.Trials;
import java.nio.file.Path;
import java.util.Map;

/// A trial as one HTML file that needs no script, server or network.
public final class TrialReport {
  private TrialReport() {}

  /// Writes the file that the trial names.
  public static void write(Trial trial, Trials trials) {
    var file = Path.of(trial.report());
    try {
      WholeFile.write(
          file, out -> Pages.render("report.jte", Map.of("trial", trial, "trials", trials), out));
    } catch (UserError e) {
      throw new UserError(
          String.valueOf(e.getMessage()),
          e.hint() + " --report names another file. Finished runs are kept.",
          e);
    }
  }
}
