package dev.surety.ticket.evidence;

/// Something that is missing or stale, and the command that supplies it.
public record Gap(Stage stage, String message, String remedy) {
  public enum Stage {
    LEDGER,
    SPEC,
    REVIEW,
    EVIDENCE,
    CLICK_TEST,
    SIGN_OFF
  }
}
