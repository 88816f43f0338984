package dev.surety.trial.unit;

import dev.surety.git.Tree;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.jgit.ignore.FastIgnoreRule;
import org.eclipse.jgit.ignore.IgnoreNode;

/// New files that are no part of an agent's change: what the workspace's own ignore rules ignore,
/// whatever the agent did to those, and what running tests leaves in a project that has none.
final class Litter {
  private static final Pattern LEFT_BY_TOOLS =
      Pattern.compile(
          "(^|/)(__pycache__|\\.(pytest|mypy|ruff)_cache|\\.hypothesis|\\.tox|\\.?venv|node_modules|\\.gradle|[^/]+\\.egg-info)/|\\.py[co]$|(^|/)\\.coverage$");
  private static final Pattern BUILD_OUTPUT = Pattern.compile("^((?:.*?/)??)(?:target|build)/");

  private final Tree workspace;
  private final Map<String, IgnoreNode> rules = new HashMap<>();

  Litter(Tree workspace) {
    this.workspace = workspace;
  }

  boolean covers(String path) {
    if (LEFT_BY_TOOLS.matcher(path).find() || isBuildOutput(path) || isIgnored(path, false)) {
      return true;
    }
    for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
      if (isIgnored(path.substring(0, slash), true)) {
        return true;
      }
    }
    return false;
  }

  private boolean isBuildOutput(String path) {
    var output = BUILD_OUTPUT.matcher(path);
    return output.find()
        && !workspace.has(path.substring(0, output.end() - 1))
        && Stream.of("pom.xml", "Cargo.toml", "build.gradle", "build.gradle.kts")
            .anyMatch(manifest -> workspace.has(output.group(1) + manifest));
  }

  /// The nearest `.gitignore` that speaks of the path decides.
  private boolean isIgnored(String path, boolean isFolder) {
    for (int end = path.length(); end > 0; ) {
      int start = path.lastIndexOf('/', end - 1) + 1;
      var answer =
          rules
              .computeIfAbsent(path.substring(0, start), this::read)
              .checkIgnored(path.substring(start), isFolder);
      if (answer != null) {
        return answer;
      }
      end = start - 1;
    }
    return false;
  }

  private IgnoreNode read(String folder) {
    var lines = workspace.text(folder + ".gitignore").orElse("").lines();
    return new IgnoreNode(
        lines
            .filter(line -> !line.isBlank() && !line.startsWith("#"))
            .map(FastIgnoreRule::new)
            .toList());
  }
}
