package dev.surety.cluster;

/// Whether the process is on its way out.
final class Exiting {
  private Exiting() {}

  /// True before any shutdown hook has started, which a flag set by a hook would not be.
  static boolean now() {
    try {
      Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
      return false;
    } catch (IllegalStateException _) {
      return true;
    }
  }
}
