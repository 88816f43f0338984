package dev.surety.ticket.evidence;

/// A person's try of the deployed commit, which contains `commit`, the work.
public record ClickTest(
    String spec, String commit, String deployed, String url, boolean passed, String note) {
  public static final String KIND = "click-test";
}
