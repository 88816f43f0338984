package dev.surety.testrun.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.base.Json;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/// One run of a project's tests.
///
/// @param directory where the project's files lie
/// @param scratch a writable folder for reports and caches
/// @param files the chosen test files, or none for all
/// @param setup absent when the installed toolchain is used
/// @param unreadable collects what is wrong with reports that are there and cannot be read
public record Job(
    Project project,
    Path directory,
    Path scratch,
    List<String> files,
    Optional<Setup> setup,
    List<String> unreadable) {
  private static final long REPORT_LIMIT = 256L << 20;

  public Job(
      Project project, Path directory, Path scratch, List<String> files, Optional<Setup> setup) {
    this(project, directory, scratch, files, setup, new ArrayList<>());
  }

  void reject(Path report, String problem) {
    unreadable.add("The report " + report.getFileName() + " " + problem);
  }

  public Path report() {
    return scratch.resolve("report");
  }

  /// The same job for the folder `inner`, with a scratch folder of its own.
  public Job within(String inner) {
    var chosen =
        files.stream().filter(file -> file.startsWith(inner)).map(f -> f.substring(inner.length()));
    return new Job(
        project.within(inner),
        directory.resolve(inner),
        scratch.resolve("packages").resolve(inner),
        chosen.toList(),
        setup,
        unreadable);
  }

  /// Opens a report. Tests could have put a link or a pipe in its place, so only a plain file will
  /// do.
  public Optional<InputStream> open(Path file) {
    try {
      if (Files.size(file) > REPORT_LIMIT) {
        reject(file, "is larger than the limit of 256 MB");
        return Optional.empty();
      }
      return file.toRealPath().equals(file) && Files.isRegularFile(file)
          ? Optional.of(new BufferedInputStream(Files.newInputStream(file)))
          : Optional.empty();
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  public Optional<String> read(Path file) {
    return open(file)
        .map(stream -> {
          try (stream) {
            return new String(stream.readAllBytes(), UTF_8);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  /// The objects in a report that has one on each line.
  public Stream<JsonNode> readJsonLines(Path file) {
    return read(file).orElse("").lines().flatMap(line -> json(line).stream());
  }

  /// Nothing for a report that is missing or was cut short.
  public Optional<JsonNode> readJson(Path file) {
    return read(file).flatMap(Job::json);
  }

  public static Optional<JsonNode> json(String text) {
    try {
      return Optional.of(Json.tree(text)).filter(JsonNode::isObject);
    } catch (JacksonException _) {
      return Optional.empty();
    }
  }

  /// A path that a runner reported, from the repository's root.
  public String located(String path) {
    var relative = path.replace("file://", "").replace(directory + "/", "");
    return relative.startsWith("/")
        ? ""
        : project.folder() + relative.substring(relative.startsWith("./") ? 2 : 0);
  }

  /// Puts a file into the scratch folder.
  public Path write(String name, String text) {
    try {
      var file = scratch.resolve(name);
      Files.createDirectories(file.getParent());
      return Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
