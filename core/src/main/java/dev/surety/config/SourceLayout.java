package dev.surety.config;

import dev.surety.base.FileRole;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Derives areas from where the code is: the folders at the level where it first branches out, or
/// the modules of a project that keeps them all in one folder.
final class SourceLayout {
  private static final Pattern CODE =
      Pattern.compile(
          "\\.(py|[cm]?[jt]sx?|vue|svelte|java|kt|scala|groovy|go|rs|rb|php|cs|swift|c|cc|cpp|h|hpp|exs?|sh)$");
  private static final Pattern ASIDE =
      Pattern.compile("(^|/)\\.|^(examples?|samples?|bench(es|marks?)?)/|\\.bench\\.\\w+$");
  private static final Set<String> CONTAINERS =
      Set.of("src", "lib", "main", "java", "source", "pkg", "packages", "crates");

  /// A folder with this share of the code says nothing as one area.
  private static final double NEARLY_ALL = 0.75;

  private final Map<String, List<String>> areas = new TreeMap<>();

  private SourceLayout() {}

  static Map<String, List<String>> areas(Collection<String> files) {
    var code =
        files.stream()
            .filter(path -> CODE.matcher(path).find() && !ASIDE.matcher(path).find())
            .filter(path -> FileRole.of(path) == FileRole.SOURCE)
            .sorted()
            .toList();
    var layout = new SourceLayout();
    layout.split("", code);
    return layout.areas;
  }

  /// `folder` is empty or ends in a slash, and `paths` are relative to it.
  private void split(String folder, List<String> paths) {
    var loose = new ArrayList<String>();
    var children = new TreeMap<String, List<String>>();
    for (var path : paths) {
      int slash = path.indexOf('/');
      (slash < 0
              ? loose
              : children.computeIfAbsent(path.substring(0, slash), _ -> new ArrayList<>()))
          .add(path.substring(slash + 1));
    }
    boolean descended = false;
    for (var child : children.entrySet()) {
      var inner = child.getValue();
      boolean holdsTheProject =
          inner.size() >= NEARLY_ALL * paths.size()
              && (children.size() == 1 || inner.stream().anyMatch(path -> path.contains("/")));
      if (holdsTheProject
          || (CONTAINERS.contains(child.getKey()) && 2 * inner.size() >= paths.size())) {
        split(folder + child.getKey() + "/", inner);
        descended = true;
      } else {
        add(child.getKey(), folder, List.of(literal(folder + child.getKey()) + "/**"));
      }
    }
    if (!descended && children.size() < 2) {
      addModules(folder, loose);
    } else if (!loose.isEmpty() && !descended) {
      var name = folder.isEmpty() ? "root" : Path.of(folder).getFileName().toString();
      add(name, folder, loose.stream().map(file -> literal(folder + file)).toList());
    }
  }

  /// Files whose names start with the same word, as `termui.py` and `_termui_impl.py` do, are one
  /// module.
  private void addModules(String folder, List<String> files) {
    var modules =
        files.stream()
            .collect(
                Collectors.groupingBy(
                    file -> stem(file).split("[_-]", -1)[0], TreeMap::new, Collectors.toList()));
    for (var module : modules.values()) {
      var name =
          module.stream()
              .map(SourceLayout::stem)
              .min(Comparator.comparingInt(String::length))
              .orElseThrow();
      add(name, folder, module.stream().map(file -> literal(folder + file)).toList());
    }
  }

  private void add(String name, String folder, List<String> patterns) {
    areas.merge(
        areas.containsKey(name) ? folder + name : name,
        patterns,
        (one, other) -> Stream.concat(one.stream(), other.stream()).toList());
  }

  private static String stem(String file) {
    return file.substring(0, file.indexOf('.')).replaceAll("^_+(?=.)|(?<=.)_+$", "");
  }

  private static String literal(String path) {
    return (path.contains("/") ? "" : "/") + path.replaceAll("[\\\\*?\\[\\]{}]", "\\\\$0");
  }
}
