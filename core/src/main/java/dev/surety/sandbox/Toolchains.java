package dev.surety.sandbox;

import dev.surety.base.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/// The folders that hold the user's compilers and interpreters, which stay readable when the home
/// directory around them is hidden.
final class Toolchains {
  /// None of these holds a credential. Their neighbours, such as `.cargo/credentials.toml`, do.
  private static final List<String> IN_HOME =
      List.of(
          (".pyenv .rbenv .nodenv .jenv .goenv .rvm .nvm .fnm .volta .asdf .sdkman .jdks .rustup"
                  + " .cargo/bin .local/bin .local/lib .local/pipx .local/share/pipx"
                  + " .local/share/uv/python .local/share/uv/tools .local/share/mise"
                  + " .local/share/fnm .local/share/pnpm .local/share/gem .gem/ruby .bun/bin"
                  + " .gradle/jdks .m2/toolchains.xml .tool-versions .python-version sdk"
                  + " .cache/node/corepack Library/Java Library/Python")
              .split(" ", -1));

  private static final List<String> NAMED_BY_VARIABLES =
      List.of(
          ("JAVA_HOME MAVEN_HOME M2_HOME GRADLE_HOME RUSTUP_HOME VOLTA_HOME PYENV_ROOT RBENV_ROOT"
                  + " VIRTUAL_ENV CONDA_PREFIX NVM_DIR ASDF_DATA_DIR MISE_DATA_DIR GOROOT NODE_PATH"
                  + " GEM_HOME LD_LIBRARY_PATH")
              .split(" ", -1));

  private static final Set<String> SYSTEM = Set.of("/bin", "/sbin", "/usr/bin", "/usr/sbin");
  private static final Set<String> SHARED_WITH_CREDENTIALS = Set.of(".local", ".cargo", ".gem");

  private Toolchains() {}

  static Set<Path> of(Host host, List<Path> homes) {
    var found = new TreeSet<Path>();
    homes.forEach(home -> IN_HOME.forEach(name -> found.add(home.resolve(name))));
    NAMED_BY_VARIABLES.forEach(name -> found.addAll(paths(host, name)));
    for (var folder : paths(host, "PATH")) {
      if (!SYSTEM.contains(folder.toString()) && Files.isDirectory(folder)) {
        found.add(folder);
        installation(folder).ifPresent(found::add);
        try (var programs = Files.list(folder)) {
          programs.filter(Files::isSymbolicLink).forEach(link -> found.addAll(behind(link)));
        } catch (IOException _) {
          // What the user cannot list, a confined program cannot use either.
        }
      }
    }
    found.removeIf(path -> !Files.exists(path));
    return found;
  }

  /// What must be readable for `program` to start: each link on the way, and its installation.
  static List<Path> behind(Path program) {
    var needed = new ArrayList<Path>();
    var step = program;
    try {
      for (int links = 0; links < 10; links++) {
        var folder = Objects.requireNonNull(step.getParent()).toRealPath();
        needed.add(installation(folder).orElse(step));
        if (!Files.isSymbolicLink(step)) {
          break;
        }
        step = folder.resolve(Files.readSymbolicLink(step)).normalize();
      }
    } catch (IOException _) {
      // A dangling link leads to nothing that could be shown.
    }
    return needed;
  }

  /// The tree of packages or the prefix that a folder of programs belongs to.
  private static Optional<Path> installation(Path folder) {
    int packages = (folder + "/").indexOf("/node_modules/");
    if (packages >= 0) {
      return Optional.of(Path.of(folder.toString().substring(0, packages), "node_modules"));
    }
    return Optional.ofNullable(folder.getParent())
        .filter(prefix -> folder.endsWith("bin"))
        .filter(prefix -> !SHARED_WITH_CREDENTIALS.contains(String.valueOf(prefix.getFileName())))
        .filter(prefix -> Stream.of("lib", "libexec", "pkg").anyMatch(name -> has(prefix, name)))
        .filter(prefix -> !has(prefix, ".git"));
  }

  private static boolean has(Path folder, String name) {
    return Files.exists(folder.resolve(name));
  }

  private static List<Path> paths(Host host, String variable) {
    return Stream.of(host.variable(variable).orElse("").split(":", -1))
        .map(Path::of)
        .filter(Path::isAbsolute)
        .map(Path::normalize)
        .toList();
  }
}
