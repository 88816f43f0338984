package dev.surety.agent;

import dev.surety.agent.backend.Backend;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// What an agent is told before its job: its own instructions and, if it builds, the repository's.
final class Instructions {
  private static final Pattern IMPORT = Pattern.compile("(?<!\\S)@([\\w./-]*\\w)");
  private static final int MOST_FILES = 20;

  private Instructions() {}

  static String of(Job job, Backend backend) {
    var parts = new ArrayList<>(List.of(job.agent.instructions()));
    if (job.writes) {
      var first = backend.instructionFiles().stream().filter(job.base::has).limit(1);
      var waiting = first.collect(Collectors.toCollection(ArrayDeque::new));
      var seen = new HashSet<String>();
      while (!waiting.isEmpty() && seen.size() < MOST_FILES) {
        var path = waiting.remove();
        var text = job.base.text(path).filter(_ -> seen.add(path));
        if (text.isPresent() && job.base.entry(path).orElseThrow().isFile()) {
          parts.add(text.get());
          IMPORT
              .matcher(text.get())
              .results()
              .forEach(named -> waiting.add(beside(path, named.group(1))));
        } else {
          // A link's text is its target: CLAUDE.md is often a link to AGENTS.md.
          text.ifPresent(target -> waiting.add(beside(path, target)));
        }
      }
    }
    return parts.stream()
        .map(String::strip)
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining("\n\n"));
  }

  private static String beside(String path, String name) {
    return Path.of(path).resolveSibling(name).normalize().toString();
  }
}
