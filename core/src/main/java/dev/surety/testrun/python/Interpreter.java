package dev.surety.testrun.python;

import dev.surety.base.Host;
import dev.surety.base.Scratch;
import dev.surety.process.Program;
import dev.surety.sandbox.Confinement;
import dev.surety.sandbox.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/// An installed Python.
///
/// @param prefixes the folders that it runs from
/// @param sites the folders of its installed packages
record Interpreter(Path executable, boolean hasPytest, List<Path> prefixes, List<Path> sites) {
  private static final String DESCRIBE =
      "import importlib.util, sys; print(sys.executable, bool(importlib.util.find_spec('pytest')),"
          + " sys.prefix, sys.base_prefix, *[p for p in sys.path if p.endswith('-packages')],"
          + " sep='\\n')";

  /// Asks the interpreter, since `candidate` may be a version manager's shim.
  static Optional<Interpreter> at(Path candidate, Host host, Sandbox sandbox) {
    try (var scratch = Scratch.create()) {
      var described =
          sandbox.run(
              Program.of(host, candidate.toString(), "-c", DESCRIBE).in(scratch.path()),
              Confinement.of(scratch.path()));
      var lines = described.stdout().text().lines().toList();
      if (!described.succeeded() || lines.size() < 4) {
        return Optional.empty();
      }
      var paths = lines.stream().map(Path::of).toList();
      return Optional.of(
          new Interpreter(
              paths.getFirst(),
              lines.get(1).equals("True"),
              paths.subList(2, 4),
              paths.subList(4, paths.size())));
    }
  }
}
