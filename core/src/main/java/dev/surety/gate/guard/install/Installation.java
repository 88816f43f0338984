package dev.surety.gate.guard.install;

import java.nio.file.Path;
import java.util.Optional;

/// One place where the guard can be installed. Both steps keep everything else in the file, and
/// return whether they changed it.
public interface Installation {
  Path file();

  /// `command` is the shell command that starts the hook.
  boolean install(String command);

  boolean uninstall();

  /// The command that starts the hook, if it is installed.
  Optional<String> installed();
}
