package dev.surety.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.base.UserError;
import dev.surety.trial.Trial;
import dev.surety.trial.Trials;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;

/// A trial as one HTML file that needs no script, server or network.
public final class TrialReport {
  private TrialReport() {}

  /// Writes the file that the trial names.
  public static void write(Trial trial, Trials trials) {
    var file = Path.of(trial.report());
    try {
      Files.createDirectories(Objects.requireNonNull(file.getParent()));
      try (var out =
          new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(file), UTF_8))) {
        Pages.render("report.jte", Map.of("trial", trial, "trials", trials), out);
      }
    } catch (IOException e) {
      throw new UserError(
          "Cannot write the report " + file + ": " + e.getMessage(),
          "Name another file with --report. Finished runs are kept.",
          e);
    }
  }
}
