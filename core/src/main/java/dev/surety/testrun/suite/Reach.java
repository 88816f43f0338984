package dev.surety.testrun.suite;

/// What a set-up may use. It runs the tree's own code, which can send out whatever it can read.
public enum Reach {
  /// No network and no credentials: only what an earlier set-up downloaded.
  OFFLINE,
  /// The network, and those of the user's package settings that hold no credential.
  ANONYMOUS,
  /// The network, and all of the user's package settings.
  TRUSTED
}
