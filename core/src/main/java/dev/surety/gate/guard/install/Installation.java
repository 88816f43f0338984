package dev.surety.gate.guard.install;

import java.nio.file.Path;

/// One place where the guard can be installed. Both steps keep everything else in the file, and
/// return whether they changed it.
public interface Installation {
  Path file();

  /// `command` is the shell command that starts the hook.
  boolean install(String command);

  boolean uninstall();
}
