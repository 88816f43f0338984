package dev.surety.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

/// What a command printed, and how it ended.
public record Transcript(int exit, String out, String err) {
  /// Runs a program with no input, for at most five minutes.
  public static Transcript of(Path directory, Map<String, String> environment, String... command) {
    var builder = new ProcessBuilder(command).directory(directory.toFile());
    builder.environment().clear();
    builder.environment().putAll(environment);
    try {
      var out = Files.createTempFile("out", "");
      var err = Files.createTempFile("err", "");
      var process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
      try {
        process.getOutputStream().close();
        assertThat(process.waitFor(Duration.ofMinutes(5)))
            .as("%s ends in time", command[0])
            .isTrue();
        return new Transcript(
            process.exitValue(),
            new String(Files.readAllBytes(out), UTF_8),
            new String(Files.readAllBytes(err), UTF_8));
      } finally {
        process.destroyForcibly();
        Files.delete(out);
        Files.delete(err);
      }
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /// Asserts success.
  public Transcript check() {
    return exits(0);
  }

  public Transcript exits(int expected) {
    assertThat(exit).as("exit status, after:%n%s%s", out, err).isEqualTo(expected);
    return this;
  }
}
