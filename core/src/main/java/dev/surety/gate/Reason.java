package dev.surety.gate;

import dev.surety.base.Secrets;
import dev.surety.base.UserError;
import dev.surety.forge.ForgeError;
import dev.surety.forge.Obstacle;

/// One thing that the gate holds against a request, or notes about it.
///
/// @param code the kind of reason, such as `check-failed`
/// @param excuse the name by which a waiver excuses it; empty when none can
public record Reason(Outcome outcome, String code, String message, String remedy, String excuse) {
  /// Names and messages come from the request's author, so they are kept to one line.
  public Reason {
    message = oneLine(message).replaceFirst("(?<![.!?])$", ".");
    remedy = oneLine(remedy);
    excuse = oneLine(excuse);
  }

  public static Reason block(String code, String message, String remedy) {
    return new Reason(Outcome.BLOCK, code, message, remedy, "");
  }

  static Reason of(Obstacle obstacle) {
    return new Reason(
        obstacle.temporary() ? Outcome.WAIT : Outcome.BLOCK,
        obstacle.code(),
        obstacle.message(),
        obstacle.remedy(),
        "");
  }

  /// `what` says which step failed.
  static Reason of(String code, String what, UserError error) {
    boolean temporary = error instanceof ForgeError forge && forge.retryAfter().isPresent();
    return new Reason(
        temporary ? Outcome.WAIT : Outcome.BLOCK,
        code,
        what + ": " + error.getMessage(),
        error.hint(),
        "");
  }

  Reason excusedAs(String name) {
    return new Reason(outcome, code, message, remedy, name);
  }

  /// The same fact as a note, with why it does not stop the merge in place of a remedy.
  Reason settled(String why) {
    return new Reason(Outcome.ALLOW, code, message, why, excuse);
  }

  public boolean stops() {
    return outcome != Outcome.ALLOW;
  }

  public String line() {
    return (message + " " + remedy).strip();
  }

  private static String oneLine(String text) {
    return Secrets.redact(text).replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]+", " ").strip();
  }
}
