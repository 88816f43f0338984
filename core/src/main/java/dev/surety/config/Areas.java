package dev.surety.config;

import dev.surety.base.Glob;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/// Named sets of paths. A path belongs to the first area that matches it, or to none.
public final class Areas {
  private final Map<String, List<String>> patterns;
  private final Map<String, List<Glob>> globs = new LinkedHashMap<>();

  /// `patterns` is what [#patterns] gave, such as a stored trial's.
  public Areas(Map<String, List<String>> patterns) {
    this.patterns = Collections.unmodifiableMap(new LinkedHashMap<>(patterns));
    patterns.forEach((name, texts) -> globs.put(name, texts.stream().map(Glob::new).toList()));
  }

  /// The configured areas, or else those that the layout of the repository's `files` suggests.
  public static Areas of(Config config, Supplier<Collection<String>> files) {
    var configured = new LinkedHashMap<String, List<String>>();
    config
        .names("areas")
        .forEach(name -> configured.put(name, config.get(TrialSettings.AREA, name)));
    return new Areas(configured.isEmpty() ? SourceLayout.areas(files.get()) : configured);
  }

  public Map<String, List<String>> patterns() {
    return patterns;
  }

  public Optional<String> of(String path) {
    return globs.entrySet().stream()
        .filter(area -> Glob.anyMatches(area.getValue(), path))
        .map(Map.Entry::getKey)
        .findFirst();
  }
}
