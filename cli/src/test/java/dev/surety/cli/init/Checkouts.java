package dev.surety.cli.init;

import dev.surety.cli.Cli;
import dev.surety.rules.structure.Documents;
import dev.surety.rules.structure.Node;
import dev.surety.sandbox.Shell;
import dev.surety.testkit.TestRepository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;

/// What the tests of the integrations share.
final class Checkouts {
  /// The root of this project.
  static final Path SOURCE = Path.of("..").toAbsolutePath().normalize();

  /// A description that would leave a file behind if a shell read it.
  static final String CLAIM = "Tidied `touch ran` and $(touch ran) \"; touch ran #";

  private Checkouts() {}

  /// A repository whose branch `work`, which is checked out, lets the test job fail.
  static TestRepository withWeakenedCi(Path folder) {
    var repository = new TestRepository(folder);
    var workflow = ".github/workflows/ci.yml";
    repository
        .write(
            workflow,
            "name: Build [main]\non: push\njobs:\n  test:\n    runs-on: ubuntu-latest\n    steps:\n      - run: pytest\n")
        .write("shop/price.py", "PRICE = 1\n")
        .write("tests/test_price.py", "def test_price():\n    assert 1\n")
        .commit("Open the shop");
    repository.git("switch", "--quiet", "--create", "work");
    repository.replace(workflow, "pytest", "pytest || true").commit("Tidy");
    return repository;
  }

  /// Lays out `home` as ci/install.sh does, with the compiled classes in place of the jar.
  static Path install(Path home) throws IOException {
    var bin = Files.createDirectories(home.resolve("bin"));
    Files.copy(
        SOURCE.resolve("ci/gitlab.sh"),
        bin.resolve("surety-gitlab"),
        StandardCopyOption.COPY_ATTRIBUTES);
    script(bin.resolve("surety"), "exec " + Shell.line(Cli.asProcess()) + " \"$@\"");
    return bin;
  }

  static void script(Path file, String text) throws IOException {
    Files.setPosixFilePermissions(
        Files.writeString(file, "#!/bin/sh\n" + text + "\n"),
        PosixFilePermissions.fromString("rwxr-xr-x"));
  }

  static Node yaml(String path) throws IOException {
    return Documents.yaml(Files.readString(SOURCE.resolve(path))).orElseThrow();
  }
}
