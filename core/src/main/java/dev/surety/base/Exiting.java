package dev.surety.base;

/// Whether the process is on its way out.
public final class Exiting {
  private Exiting() {}

  /// True before any shutdown hook has started, which a flag set by a hook would not be.
  public static boolean now() {
    try {
      Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
      return false;
    } catch (IllegalStateException _) {
      return true;
    }
  }
}
