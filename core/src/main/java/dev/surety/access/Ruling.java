package dev.surety.access;

/// What access says of a change.
///
/// @param reason one sentence
/// @param remedy what would change the ruling for later changes; may be empty
public record Ruling(Clearance clearance, String reason, String remedy) {
  public String line() {
    return (reason + " " + remedy).strip();
  }
}
