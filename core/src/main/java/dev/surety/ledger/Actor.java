package dev.surety.ledger;

import java.text.Normalizer;
import java.util.Locale;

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

  /// Whether `other` is this actor's name. Kind, case and spacing do not make a second person.
  public boolean goesBy(String other) {
    return folded(name).equals(folded(other));
  }

  private static String folded(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFKC)
        .toLowerCase(Locale.ROOT)
        .strip()
        .replaceFirst("^(human|agent|model):", "")
        .replaceAll("[\\s\\p{Cf}]", "");
  }

  @Override
  public String toString() {
    return kind + ":" + name;
  }
}
