package dev.surety.cluster;

import dev.surety.config.Config;
import dev.surety.config.TestSettings;
import dev.surety.git.Tree;
import dev.surety.process.Program;
import dev.surety.testrun.Detected;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.regex.Pattern;

/// Whether a machine has the programs that a project's tests are run with.
final class Toolchain {
  /// A command's first word after its variables, if the shell would look it up as it stands.
  private static final Pattern PROGRAM =
      Pattern.compile("\\s*(?:\\w+=\\S*\\s+)*(/[\\w./+-]+|[\\w.+-]+)(?:\\s|$)");

  private Toolchain() {}

  static List<String> missing(Tree tree, Config config) {
    var host = tree.repository().host();
    var missing = new LinkedHashSet<String>();
    Detected.in(tree, host, config).ifPresent(found -> missing.addAll(found.missingPrograms()));
    var first = PROGRAM.matcher(config.get(TestSettings.COMMAND).orElse(""));
    if (first.lookingAt()
        && !Detected.maySetUp(first.group(1), host, config)
        && !Program.of(host, "/bin/sh", "-c", "command -v -- \"$0\"", first.group(1))
            .run()
            .succeeded()) {
      missing.add(first.group(1));
    }
    return List.copyOf(missing);
  }
}
