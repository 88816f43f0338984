package dev.surety.ledger;

import java.text.Normalizer;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Who made a record. `kind` is `human`, `agent`, `model` or `tool`.
public record Actor(String kind, String name) {
  /// For what Surety saw for itself.
  public static final Actor SURETY = new Actor("tool", "surety");

  public static Actor human(String name) {
    return new Actor("human", name.strip());
  }

  public static Actor agent(String name) {
    return new Actor("agent", name.strip());
  }

  public static Actor model(String name) {
    return new Actor("model", name.strip());
  }

  /// Reads the form that [#toString] writes.
  public static Actor parse(String text) {
    int colon = text.indexOf(':');
    return new Actor(text.substring(0, Math.max(0, colon)), text.substring(colon + 1));
  }

  public boolean isHuman() {
    return kind.equals("human");
  }

  /// Whether `other` is this actor's name. Kind, case, spacing and marks around the name do not
  /// make a second person, and `Ada <ada@example.org>` goes by either part.
  public boolean goesBy(String other) {
    return !Collections.disjoint(aliases(name), aliases(other));
  }

  private static List<String> aliases(String name) {
    var words =
        Normalizer.normalize(name, Normalizer.Form.NFKC)
            .toLowerCase(Locale.ROOT)
            .replaceAll("\\p{Cf}", "")
            .strip()
            .replaceFirst("^(human|agent|model):", "")
            .split("[\\s<>]+", -1);
    var addresses =
        Stream.of(words).collect(Collectors.partitioningBy(word -> word.indexOf('@') > 0));
    var rest = String.join("", addresses.getOrDefault(false, List.of()));
    return Stream.concat(
            addresses.getOrDefault(true, List.of()).stream(),
            Stream.of(rest).filter(part -> !part.isEmpty()))
        .map(alias -> alias.replaceAll("^[@*_\"']+|(?<![.,*_\"'])[.,*_\"']++$", ""))
        .toList();
  }

  @Override
  public String toString() {
    return kind + ":" + name;
  }
}
