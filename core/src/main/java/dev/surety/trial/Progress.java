package dev.surety.trial;

/// Hears how a trial is getting on. [#say] may be called from any thread.
public interface Progress {
  void advance(String phase, int done, int total);

  /// Something that the user should know now, such as how many runs are about to be paid for.
  void say(String message);
}
