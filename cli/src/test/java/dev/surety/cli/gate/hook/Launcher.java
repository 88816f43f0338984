package dev.surety.cli.gate.hook;

import dev.surety.cli.Cli;
import dev.surety.gate.guard.shell.Word;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Tools;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Collectors;

/// The real launcher scripts, unpacked beside a JDK whose `java` is a script of the test's
/// choosing.
final class Launcher {
  private Launcher() {}

  /// Puts a `surety` on the repository's `PATH` whose hooks run the compiled classes.
  static void install(TestRepository repository) {
    var java =
        Cli.asProcess().stream()
            .map(word -> Word.literal(word).quoted())
            .collect(Collectors.joining(" "));
    install(repository, "while [ \"$1\" != hook ]; do shift; done; exec " + java + " \"$@\"");
  }

  static void install(TestRepository repository, String java) {
    var root = repository.root().resolveSibling("surety");
    try {
      for (var file :
          List.of("bin/surety", "lib/jdk.sh", "lib/launch.sh", "lib/hook.sh", "lib/maven.sh")) {
        write(root.resolve(file), Files.readString(Path.of("..", file)));
      }
      write(root.resolve("lib/surety.jar"), "");
      write(root.resolve("jdk/release"), "JAVA_VERSION=\"25\"\n");
      write(
          root.resolve("jdk/bin/java"),
          "#!/bin/sh\ncase $* in *AOTCacheOutput*) exit ;; esac\n" + java + "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    repository.environment().put("SURETY_JAVA_HOME", root.resolve("jdk").toString());
    repository.environment().put("PATH", root.resolve("bin") + ":" + Tools.path());
  }

  private static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.setPosixFilePermissions(
        Files.writeString(file, text), PosixFilePermissions.fromString("rwxr-xr-x"));
  }
}
