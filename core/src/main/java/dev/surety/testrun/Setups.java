package dev.surety.testrun;

import dev.surety.base.FileRole;
import dev.surety.base.Json;
import dev.surety.base.Scratch;
import dev.surety.base.Sha256;
import dev.surety.config.Config;
import dev.surety.config.TestSettings;
import dev.surety.sandbox.Layer;
import dev.surety.testrun.suite.Setup;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;

/// Finds the set-up that fits a tree's manifests, or makes it: once, however many ask.
final class Setups {
  /// Written beside a set-up's files when it is whole. Its time is that of the last use.
  static final String RECEIPT = "receipt.json";

  /// @param reusable whether it suits other trees with the same manifests
  /// @param ownHistory whether a commit of the user's made it, so that it may seed others
  record Receipt(List<String> kept, boolean reusable, boolean ownHistory, long bytes) {}

  /// A set-up that stays in place until it is closed.
  record Leased(Setup setup, Locks.Held lease) implements AutoCloseable {
    @Override
    public void close() {
      lease.close();
    }
  }

  private static final Pattern ALSO_DECIDES =
      Pattern.compile(
          "(^|/)(\\.npmrc|\\.yarnrc(\\.yml)?|\\.pnpmfile\\.cjs|\\.python-version|composer\\.json|mix\\.exs"
              + "|rust-toolchain(\\.toml)?|[^/]*\\.(gradle|gradle\\.kts|csproj|tgz|whl))$"
              + "|^(\\.mvn|\\.cargo|gradle|buildSrc|patches)/");

  private final Config config;
  private final RunnerCache cache;
  private final Installer installer;
  private final Map<String, SetupFailed> failures = new ConcurrentHashMap<>();

  Setups(Config config, RunnerCache cache, Installer installer) {
    this.config = config;
    this.cache = cache;
    this.installer = installer;
  }

  Optional<Leased> find(Suite suite) {
    return named(lineage(suite)).isEmpty() ? Optional.empty() : find(suite, key(suite));
  }

  /// Throws [SetupFailed], and does so again for that tree without another try.
  Leased require(Suite suite) {
    var key = key(suite);
    try (var _ = cache.locks().exclusive(key)) {
      return find(suite, key).orElseGet(() -> create(suite, key));
    }
  }

  private Optional<Leased> find(Suite suite, String key) {
    for (var folder : named(key)) {
      var lease = cache.locks().shared(folder.toString());
      var receipt =
          receipt(folder).filter(found -> found.reusable() || folder.equals(folder(suite, key)));
      if (receipt.isPresent()) {
        var _ = folder.resolve(RECEIPT).toFile().setLastModified(System.currentTimeMillis());
        return Optional.of(new Leased(new Setup(folder, receipt.get().kept()), lease));
      }
      lease.close();
    }
    return Optional.empty();
  }

  private Leased create(Suite suite, String key) {
    var folder = folder(suite, key);
    // A package manager's failure lies in the manifests. The user's own command may read any file.
    var attempt = config.get(TestSettings.SETUP).isPresent() ? folder.toString() : key;
    var earlier = failures.get(attempt);
    if (earlier != null) {
      throw earlier;
    }
    var lease = cache.locks().shared(folder.toString());
    try {
      Scratch.delete(folder);
      var setup = new Setup(folder, List.of());
      seed(suite, setup);
      var receipt = installer.install(suite, setup);
      var written = Files.writeString(folder.resolve("receipt.new"), Json.write(receipt));
      Files.move(written, folder.resolve(RECEIPT), StandardCopyOption.ATOMIC_MOVE);
      keepUnderCap();
      return new Leased(new Setup(folder, receipt.kept()), lease);
    } catch (IOException | RuntimeException e) {
      try (lease) {
        Scratch.delete(folder);
      }
      if (e instanceof SetupFailed failed) {
        failures.put(attempt, failed);
      }
      throw e instanceof IOException io ? new UncheckedIOException(io) : (RuntimeException) e;
    }
  }

  /// Starts from the downloads of an earlier set-up. One made by an agent's tree could be poisoned.
  private void seed(Suite suite, Setup setup) {
    named(lineage(suite)).stream()
        .filter(folder -> receipt(folder).filter(Receipt::ownHistory).isPresent())
        .max(Comparator.comparingLong(Setups::lastUse))
        .ifPresent(folder -> {
          try (var _ = cache.locks().shared(folder.toString())) {
            if (receipt(folder).isPresent()) {
              new Layer(new Setup(folder, List.of()).downloads(), setup.downloads())
                  .copy(suite.project().tree().repository().host());
            }
          }
        });
  }

  private void keepUnderCap() {
    double room = config.get(TestSettings.CACHE_GIGABYTES) * 1e9;
    var lastUses =
        cache.setups().stream().collect(Collectors.toMap(folder -> folder, Setups::lastUse));
    for (var use :
        lastUses.entrySet().stream().sorted(Map.Entry.comparingByValue()).toList().reversed()) {
      var receipt = receipt(use.getKey());
      room -= receipt.map(Receipt::bytes).orElse(0L);
      if (room < 0 || receipt.isEmpty()) {
        cache.free(use.getKey());
      }
    }
    cache.workspaces().forEach(cache::free);
  }

  /// The same for all trees whose manifests and toolchains are.
  String key(Suite suite) {
    var command = config.get(TestSettings.SETUP).orElse("");
    var mentioned = Set.copyOf(List.of(command.replace("./", "").split("[\\s;&|<>'\"=]+", -1)));
    var text = new StringBuilder(installer.identity() + suite.toolchains());
    suite
        .project()
        .files()
        .forEach((path, entry) -> {
          var role = FileRole.of(path);
          if (role == FileRole.MANIFEST
              || role == FileRole.LOCK
              || mentioned.contains(path)
              || ALSO_DECIDES.matcher(path).find()) {
            text.append(path).append(entry.id());
          }
        });
    return lineage(suite) + "-" + Sha256.of(text.toString()).substring(0, 24);
  }

  /// Set-ups of one project share this, and nothing is shared between repositories.
  private static String lineage(Suite suite) {
    var project = suite.project();
    return Sha256.of(project.tree().repository().commonDirectory() + "\n" + project.folder())
        .substring(0, 12);
  }

  private Path folder(Suite suite, String key) {
    return cache.setup(key + "-" + suite.project().tree().id().substring(0, 16));
  }

  private List<Path> named(String prefix) {
    return cache.setups().stream()
        .filter(folder -> folder.getFileName().toString().startsWith(prefix))
        .toList();
  }

  private static long lastUse(Path folder) {
    return folder.resolve(RECEIPT).toFile().lastModified();
  }

  private static Optional<Receipt> receipt(Path folder) {
    try {
      return Optional.of(Json.read(Files.readString(folder.resolve(RECEIPT)), Receipt.class));
    } catch (IOException | JacksonException _) {
      return Optional.empty();
    }
  }
}
