package dev.surety.cli.test;

/// One line of `surety doctor`.
public record Diagnosis(String topic, String status, String detail, String remedy) {
  public static Diagnosis ok(String topic, String detail) {
    return new Diagnosis(topic, "ok", detail, "");
  }

  /// Something that only some commands need is not there.
  public static Diagnosis missing(String topic, String detail, String remedy) {
    return new Diagnosis(topic, "missing", detail, remedy);
  }

  /// Something is there, and does not work.
  public static Diagnosis broken(String topic, String detail, String remedy) {
    return new Diagnosis(topic, "broken", detail, remedy);
  }
}
