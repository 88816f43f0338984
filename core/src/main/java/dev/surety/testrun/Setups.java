package dev.surety.testrun;

import dev.surety.base.FileRole;
import dev.surety.base.Json;
import dev.surety.base.Locks;
import dev.surety.base.Scratch;
import dev.surety.base.Sha256;
import dev.surety.base.WholeFile;
import dev.surety.config.Config;
import dev.surety.config.TestSettings;
import dev.surety.sandbox.Layer;
import dev.surety.testrun.suite.Reach;
import dev.surety.testrun.suite.Setup;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
  record Receipt(List<String> kept, boolean reusable, Reach reach, long bytes) {}

  /// A set-up that stays in place until it is closed.
  record Leased(Setup setup, boolean reusable, Locks.Held lease) implements AutoCloseable {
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

  Optional<Leased> find(Suite suite, Trust trust) {
    return named(lineage(suite)).isEmpty()
        ? Optional.empty()
        : find(suite, key(suite), Reach.TRUSTED)
            .or(() -> find(suite, key(suite), trust.reach(suite.project().tree(), config)));
  }

  /// Throws [SetupFailed], and does so again for that tree without another try.
  Leased require(Suite suite, Trust trust) {
    return find(suite, trust)
        .orElseGet(() -> {
          var key = key(suite);
          var reach = trust.reach(suite.project().tree(), config);
          var base = reach == Reach.TRUSTED ? Optional.<Leased>empty() : ofBase(suite, key, trust);
          try (var _ = cache.locks().exclusive(key)) {
            return find(suite, key, Reach.TRUSTED)
                .or(() -> find(suite, key, reach))
                .orElseGet(() -> create(suite, key, reach, base));
          } finally {
            base.ifPresent(Leased::close);
          }
        });
  }

  /// Sets up the bases that have the same manifests until one's set-up can be shared, or else the
  /// nearest base, for its downloads.
  private Optional<Leased> ofBase(Suite suite, String key, Trust trust) {
    var bases =
        trust.bases().get().stream()
            .map(suite::in)
            .filter(base -> !base.project().files().isEmpty())
            .toList();
    var alike = bases.stream().filter(base -> key(base).equals(key)).toList();
    Optional<Leased> made = Optional.empty();
    for (var base : alike.isEmpty() ? bases.stream().limit(1).toList() : alike) {
      try {
        var leased = require(base, Trust.OWN_WORK);
        made.ifPresent(Leased::close);
        made = Optional.of(leased);
        if (leased.reusable()) {
          break;
        }
      } catch (SetupFailed failed) {
        // The change may repair what failed, unless that lies in manifests which it shares.
        if (made.isEmpty() && !alike.isEmpty() && config.get(TestSettings.SETUP).isEmpty()) {
          throw failed;
        }
      }
    }
    return made;
  }

  private Optional<Leased> find(Suite suite, String key, Reach reach) {
    for (var folder : named(key + "-" + reach)) {
      var lease = cache.locks().shared(folder.toString());
      var receipt =
          receipt(folder)
              .filter(found -> found.reusable() || folder.equals(folder(suite, key, reach)));
      if (receipt.isPresent()) {
        var _ = folder.resolve(RECEIPT).toFile().setLastModified(System.currentTimeMillis());
        return Optional.of(
            new Leased(new Setup(folder, receipt.get().kept()), receipt.get().reusable(), lease));
      }
      lease.close();
    }
    return Optional.empty();
  }

  private Leased create(Suite suite, String key, Reach reach, Optional<Leased> base) {
    var folder = folder(suite, key, reach);
    // A package manager's failure lies in the manifests. The user's own command may read any file.
    var attempt = config.get(TestSettings.SETUP).isPresent() ? folder.toString() : key + reach;
    var earlier = failures.get(attempt);
    if (earlier != null) {
      throw earlier;
    }
    var lease = cache.locks().shared(folder.toString());
    try {
      Scratch.delete(folder);
      var setup = new Setup(folder, List.of());
      base.ifPresentOrElse(leased -> inherit(suite, leased, setup), () -> seed(suite, setup));
      var receipt = installer.install(suite, setup, reach);
      WholeFile.write(folder.resolve(RECEIPT), Json.write(receipt));
      keepUnderCap();
      return new Leased(new Setup(folder, receipt.kept()), receipt.reusable(), lease);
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

  /// Starts a change's set-up from its base's, which could fetch what the change's cannot.
  private static void inherit(Suite suite, Leased base, Setup setup) {
    copy(suite, base.setup().downloads(), setup.downloads());
    if (base.reusable()) {
      suite.ecosystems().stream()
          .flatMap(each -> each.inheritedFolders().stream())
          .forEach(
              path -> copy(suite, base.setup().files().resolve(path), setup.files().resolve(path)));
    }
  }

  /// Starts from the downloads of an earlier set-up. One made by a change could be poisoned.
  private void seed(Suite suite, Setup setup) {
    named(lineage(suite)).stream()
        .filter(folder -> receipt(folder).filter(made -> made.reach() == Reach.TRUSTED).isPresent())
        .max(Comparator.comparingLong(Setups::lastUse))
        .ifPresent(folder -> {
          try (var _ = cache.locks().shared(folder.toString())) {
            if (receipt(folder).isPresent()) {
              copy(suite, new Setup(folder, List.of()).downloads(), setup.downloads());
            }
          }
        });
  }

  private static void copy(Suite suite, Path source, Path target) {
    if (Files.isDirectory(source)) {
      new Layer(source, target).copy(suite.project().tree().repository().host());
    }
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
  }

  /// The same for all trees whose manifests and toolchains are.
  String key(Suite suite) {
    var command = config.get(TestSettings.SETUP).orElse("");
    var mentioned = Set.copyOf(List.of(command.replace("./", "").split("[\\s;&|<>'\"=]+", -1)));
    var text = new StringBuilder(installer.identity(suite) + suite.toolchains());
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

  private Path folder(Suite suite, String key, Reach reach) {
    return cache.setup(key + "-" + reach + "-" + suite.project().tree().id().substring(0, 16));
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
