package dev.surety.rules.ci;

import java.util.Set;

/// Something that keeps a check from failing the build on some occasions.
///
/// @param reason a clause that can follow a colon
record Obstacle(Kind kind, Set<Occasion> occasions, String reason, Spot spot) {
  enum Kind {
    FAILURE_IGNORED,
    SWITCHED_OFF,
    /// The command is told to do its other work only, as `mvn package -DskipTests` is.
    DISARMED,
    NOT_TRIGGERED,
    /// A condition whose value cannot be told from the files.
    CONDITIONAL
  }

  static Obstacle always(Kind kind, String reason, Spot spot) {
    return new Obstacle(kind, Occasion.where(_ -> true), reason, spot);
  }

  static Obstacle conditional(String condition, Spot spot) {
    return new Obstacle(Kind.CONDITIONAL, Set.of(), "`" + condition.strip() + "`", spot);
  }

  /// A condition that is false on these occasions.
  static Obstacle unmet(Set<Occasion> occasions, String reason, Spot spot) {
    boolean never = occasions.size() == Occasion.values().length;
    return new Obstacle(never ? Kind.SWITCHED_OFF : Kind.NOT_TRIGGERED, occasions, reason, spot);
  }
}
