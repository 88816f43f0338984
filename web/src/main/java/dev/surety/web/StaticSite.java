package dev.surety.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.base.Sha256;
import dev.surety.base.UserError;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

/// The dashboard's pages as files, found by following the links from the overview.
public final class StaticSite {
  /// What a report came to.
  ///
  /// @param index the path of the first page
  /// @param complete false when some links lead to a page that says they were left out
  /// @param problems the pages that show an error in place of their content
  public record Written(String index, int pages, boolean complete, List<String> problems) {}

  /// Lists the files that are the report's, and so may be replaced or removed by the next.
  private static final String MANIFEST = ".surety-report";

  private static final int LONGEST_NAME = 200;
  private static final Route OMITTED = Route.Page.OMITTED.route();

  private final Map<Route, String> names = new HashMap<>();
  private final Queue<Route> pending = new ArrayDeque<>();
  private final int limit;

  private StaticSite(int limit) {
    this.limit = limit;
  }

  /// Writes the menu's pages, and the nearest others up to `limit` in all.
  public static Written write(Sources sources, Path folder, int limit) {
    try {
      clear(folder);
      return new StaticSite(limit).fill(sources, folder);
    } catch (IOException e) {
      throw new UserError(
          "Cannot write the report in " + folder + ": " + e.getMessage(),
          "Name a folder that you can write to.",
          e);
    }
  }

  private static void clear(Path folder) throws IOException {
    var manifest = Files.createDirectories(folder).resolve(MANIFEST);
    boolean ours = Files.isRegularFile(manifest, LinkOption.NOFOLLOW_LINKS);
    var listed = ours ? Set.copyOf(Files.readAllLines(manifest)) : Set.<String>of();
    List<Path> present;
    try (var files = Files.list(folder)) {
      present = files.toList();
    }
    if (!ours && !present.isEmpty()) {
      throw new UserError(
          folder + " holds files that are not a report's",
          "Name a new or empty folder. Nothing was changed.");
    }
    for (var file : present) {
      if (file.equals(manifest) || listed.contains(file.getFileName().toString())) {
        Files.delete(file);
      }
    }
  }

  private Written fill(Sources sources, Path folder) throws IOException {
    Route.Page.menu().forEach(page -> include(page.route()));
    var problems = new ArrayList<String>();
    try (var manifest = Files.newBufferedWriter(folder.resolve(MANIFEST))) {
      for (var route = pending.poll(); route != null; route = pending.poll()) {
        var name = link(route);
        var document = Document.of(new Visit(sources, route, this::link, false));
        var file = Files.newOutputStream(folder.resolve(name), StandardOpenOption.CREATE_NEW);
        try (var out = new BufferedWriter(new OutputStreamWriter(file, UTF_8))) {
          manifest.append(name).append('\n').flush();
          document.write(out);
        }
        if (document.status() == 500) {
          problems.add(name + ": " + ((UserError) document.view()).getMessage());
        }
      }
    }
    return new Written(
        folder.resolve(link(Route.Page.INDEX.route())).toString(),
        names.size(),
        !names.containsKey(OMITTED),
        problems);
  }

  private String link(Route route) {
    return include(names.containsKey(route) || names.size() < limit ? route : OMITTED);
  }

  private String include(Route wanted) {
    return names.computeIfAbsent(
        wanted,
        route -> {
          pending.add(route);
          boolean plain = route.query().isEmpty() && route.file().length() <= LONGEST_NAME;
          return plain
              ? route.file()
              : route.page().id()
                  + "~"
                  + Sha256.of(route.file() + "?" + route.queryString()).substring(0, 16)
                  + ".html";
        });
  }
}
