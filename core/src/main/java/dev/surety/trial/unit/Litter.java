package dev.surety.trial.unit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.base.Scratch;
import dev.surety.git.Git;
import dev.surety.git.Tree;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// New files that are no part of an agent's change: what the workspace's own ignore rules ignore,
/// whatever the agent did to those, and what running tests leaves in a project that has none.
final class Litter {
  private static final Pattern LEFT_BY_TOOLS =
      Pattern.compile(
          "(^|/)(__pycache__|\\.(pytest|mypy|ruff)_cache|\\.hypothesis|\\.tox|\\.?venv|node_modules|\\.gradle|[^/]+\\.egg-info)/|\\.py[co]$|(^|/)\\.coverage$");
  private static final Pattern BUILD_OUTPUT = Pattern.compile("^((?:.*?/)??)(?:target|build)/");

  private Litter() {}

  static Set<String> among(List<String> added, Tree workspace) {
    var byName =
        added.stream()
            .collect(
                Collectors.partitioningBy(
                    path -> LEFT_BY_TOOLS.matcher(path).find() || isBuildOutput(path, workspace)));
    var litter = new HashSet<>(byName.getOrDefault(true, List.of()));
    litter.addAll(ignored(byName.getOrDefault(false, List.of()), workspace));
    return litter;
  }

  private static boolean isBuildOutput(String path, Tree workspace) {
    var output = BUILD_OUTPUT.matcher(path);
    return output.find()
        && !workspace.has(path.substring(0, output.end() - 1))
        && Stream.of("pom.xml", "Cargo.toml", "build.gradle", "build.gradle.kts")
            .anyMatch(manifest -> workspace.has(output.group(1) + manifest));
  }

  /// Git decides, in a folder that holds the workspace's ignore files and nothing else.
  private static List<String> ignored(List<String> paths, Tree workspace) {
    var rules =
        paths.stream().flatMap(Litter::ignoreFilesAbove).distinct().filter(workspace::has).toList();
    if (rules.isEmpty()) {
      return List.of();
    }
    try (var folder = Scratch.create()) {
      for (var path : rules) {
        var file = folder.path().resolve(path);
        Files.createDirectories(Objects.requireNonNull(file.getParent()));
        Files.writeString(file, workspace.text(path).orElse(""));
      }
      var git =
          Git.in(workspace.repository().host(), folder.path())
              .withOptions("--no-literal-pathspecs", "-c", "core.excludesFile=/dev/null");
      git.run("init", "--quiet", "--template=");
      // With "./", no name is taken for a pathspec's magic.
      var input = paths.stream().map(path -> "./" + path + "\0").collect(Collectors.joining());
      var answer =
          git.program(List.of("check-ignore", "--no-index", "--stdin", "-z"))
              .run(input.getBytes(UTF_8));
      if (answer.exitCode() > 1) {
        throw new IllegalStateException(answer.stderr().text());
      }
      return Git.fields(answer.stdout().text()).stream().map(path -> path.substring(2)).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Stream<String> ignoreFilesAbove(String path) {
    return IntStream.range(0, path.length())
        .filter(at -> at == 0 || path.charAt(at - 1) == '/')
        .mapToObj(at -> path.substring(0, at) + ".gitignore");
  }
}
