package dev.surety.cli.test;

import dev.surety.base.Lease;
import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Terminal;
import dev.surety.cli.Usage;
import dev.surety.config.Config;
import dev.surety.config.TestSettings;
import dev.surety.testrun.CachedRuns;
import dev.surety.testrun.RunnerCache;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;

/// `surety clean`
final class CleanCommand implements Command {
  private static final Flag DRY_RUN =
      Flag.toggle("dry-run", "Only show what the cache holds.").withLetter('n');

  /// `inUse` of the `count` items were left alone.
  record Part(String name, long count, long bytes, long freedBytes, long inUse) {}

  record Result(String cache, long capBytes, List<Part> parts) {}

  @Override
  public Usage usage() {
    return new Usage(
        "clean",
        "",
        "Show and free the cache: set-ups, test results and abandoned workspaces.",
        "surety clean --dry-run",
        DRY_RUN);
  }

  @Override
  public Exit run(Invocation call) {
    boolean frees = !call.has(DRY_RUN);
    var cache = new RunnerCache(call.host());

    var parts = new ArrayList<Part>();
    parts.add(folders("set-ups", cache.setups(), frees, cache::free));
    parts.add(folders("test workspaces", cache.workspaces(), frees, Lease::free));
    parts.add(
        folders(
            "agent workspaces",
            Stream.of("runs", "trials")
                .map(call.host().cache()::resolve)
                .flatMap(folder -> RunnerCache.children(folder).stream())
                .toList(),
            frees,
            Lease::free));
    parts.add(
        folders(
            "histories of shallow clones",
            RunnerCache.children(call.host().cache().resolve("histories")),
            frees,
            cache::free));
    var config = Config.DEFAULTS;
    if (TestCommands.isInRepository(call)) {
      config = call.config();
      var runs = new CachedRuns(call.store());
      parts.add(new Part("test results", runs.count(), runs.size(), frees ? runs.size() : 0, 0));
      if (frees) {
        runs.clear();
      }
    }
    var result =
        new Result(
            call.host().cache().toString(),
            (long) (config.get(TestSettings.CACHE_GIGABYTES) * 1e9),
            parts);
    call.print(result, out -> render(result, frees, out));
    return Exit.OK;
  }

  private static Part folders(
      String name, List<Path> folders, boolean frees, Predicate<Path> free) {
    long bytes = 0;
    long freed = 0;
    long inUse = 0;
    for (var folder : folders) {
      long size = RunnerCache.size(folder);
      bytes += size;
      if (frees && free.test(folder)) {
        freed += size;
      } else if (frees) {
        inUse++;
      }
    }
    return new Part(name, folders.size(), bytes, freed, inUse);
  }

  private static void render(Result result, boolean frees, Terminal out) {
    out.table(
        result.parts().stream()
            .map(part ->
                List.of(
                    part.name(),
                    String.valueOf(part.count()),
                    megabytes(part.bytes()),
                    part.inUse() > 0 ? part.inUse() + " in use, and kept" : ""))
            .toList());
    out.line(
        "The cache is " + result.cache() + ", capped at " + megabytes(result.capBytes()) + ".");
    out.line(
        frees
            ? "Freed " + megabytes(result.parts().stream().mapToLong(Part::freedBytes).sum()) + "."
            : "Run `surety clean` to free it.");
  }

  private static String megabytes(long bytes) {
    return String.format(Locale.ROOT, "%,.1f MB", bytes / 1e6);
  }
}
