package dev.surety.sandbox;

import dev.surety.base.Host;
import dev.surety.process.Program;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Strips tokens by keeping only the variables known to hold none.
final class Variables {
  private static final Pattern HARMLESS =
      Pattern.compile(
          "PATH|HOME|USER|LOGNAME|LANG|LANGUAGE|LC_[A-Z]+|TZ|LD_LIBRARY_PATH|SDKROOT|DEVELOPER_DIR"
              + "|(JAVA|MAVEN|M2|GRADLE|RUSTUP|VOLTA|PNPM)_HOME|(PYENV|RBENV|NODENV)_(ROOT|VERSION)"
              + "|VIRTUAL_ENV|CONDA_PREFIX|(NVM|SDKMAN|ASDF|ASDF_DATA|MISE_DATA)_DIR|GOROOT"
              + "|RUSTUP_TOOLCHAIN|NODE_PATH|GEM_(HOME|PATH)|DOTNET_ROOT");
  private static final Pattern PROXY = Pattern.compile("(?i)(https?|all|no)_proxy");
  private static final Pattern CERTIFICATES =
      Pattern.compile(
          "(NIX_)?SSL_CERT_(FILE|DIR)|(REQUESTS|CURL|AWS)_CA_BUNDLE|NODE_EXTRA_CA_CERTS"
              + "|(GIT_SSL|CARGO_HTTP)_CAINFO|PIP_CERT");

  private Variables() {}

  static Map<String, String> harmless(Host host) {
    var kept = new TreeMap<>(host.environment());
    kept.keySet().removeIf(name -> !HARMLESS.matcher(name).matches());
    return kept;
  }

  static Program strip(Host host, Program program, Confinement confinement) {
    boolean online = !(confinement.network() instanceof Network.Loopback);
    var kept = new HashMap<String, String>();
    program
        .environment()
        .forEach((name, value) -> {
          if (!value.equals(host.environment().get(name))
              || confinement.variables().contains(name)
              || HARMLESS.matcher(name).matches()
              || (online && PROXY.matcher(name).matches())
              || (online && CERTIFICATES.matcher(name).matches())) {
            kept.put(name, value);
          }
        });
    return program.withEnvironment(kept);
  }

  /// The certificate files and folders that `program`'s variables name.
  static Stream<Path> certificates(Program program) {
    return program.environment().entrySet().stream()
        .filter(variable -> CERTIFICATES.matcher(variable.getKey()).matches())
        .map(variable -> Path.of(variable.getValue()))
        .filter(Path::isAbsolute);
  }
}
