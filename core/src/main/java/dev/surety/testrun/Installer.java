package dev.surety.testrun;

import dev.surety.base.Durations;
import dev.surety.base.Scratch;
import dev.surety.config.TestSettings;
import dev.surety.git.Tree;
import dev.surety.sandbox.Network;
import dev.surety.testrun.suite.Reach;
import dev.surety.testrun.suite.Setup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// Runs one set-up, confined like a test run but for what its [Reach] allows.
final class Installer {
  private static final Pattern LITTER =
      Pattern.compile("(^|/)(__pycache__|\\.gradle|\\.git|\\.pytest_cache)$");
  private static final Pattern COMPILER_OUTPUT = Pattern.compile("(^|/)(target|build)$");
  private static final Pattern BUILD_OUTPUT =
      Pattern.compile("(^|/)(target|_?build|dist|out|lib|esm|cjs|gen|generated|\\.next)$");
  private static final Pattern COMPILED =
      Pattern.compile("\\.(so|dylib|o|a|node|class|jar)$|_pb2\\.py$");
  private static final Pattern URL_CREDENTIALS = Pattern.compile("(?<=://)[^/\\s@]{1,500}@");

  private final Surroundings surroundings;
  private final Optional<String> custom;

  Installer(Surroundings surroundings) {
    this.surroundings = surroundings;
    custom = surroundings.config().get(TestSettings.SETUP);
  }

  String identity(Suite suite) {
    return custom + surroundings.identity(suite);
  }

  Setups.Receipt install(Suite suite, Setup setup, Reach reach) throws IOException {
    var project = suite.project();
    Files.createDirectories(setup.downloads());
    project.tree().writeTo(setup.tree());
    var provision = surroundings.provision(suite, setup.files(), reach);
    provision.write(setup.downloads());
    provision.lendSettings(".gemrc");
    if (reach == Reach.TRUSTED) {
      provision.lendSettings(".netrc", ".bundle/config");
    }
    Surroundings.useTools(setup, provision);
    suite.ecosystems().forEach(each -> each.equipSetup(project, setup, provision));
    surroundings
        .variables()
        .forEach((name, value) -> {
          // Tests get what the user passes on by name too, but they cannot send it anywhere.
          if (reach != Reach.ANONYMOUS
              || !surroundings.config().get(TestSettings.ENV).contains(name)) {
            provision.setForUser(name, value);
          }
        });
    custom.ifPresent(provision::showProgramsIn);
    custom.ifPresent(provision::lendPathsIn);
    var command =
        custom.orElseGet(() ->
            suite.ecosystems().stream()
                .map(each -> "(" + each.setupCommand(project, setup, reach) + ")")
                .collect(Collectors.joining(" && ")));

    var directory = custom.isPresent() ? setup.tree() : setup.tree().resolve(project.folder());
    var deadline = surroundings.config().get(TestSettings.SETUP_TIMEOUT);
    var finished =
        surroundings
            .sandbox()
            .run(
                provision.program(command, directory, deadline),
                provision
                    .confinement()
                    .withNetwork(reach == Reach.OFFLINE ? Network.LOOPBACK : Network.OPEN));
    boolean compiles = suite.compiles();
    var log =
        URL_CREDENTIALS
            .matcher(provision.conceal(Surroundings.output(finished)))
            .replaceAll("[redacted]@");
    if (finished.timedOut()) {
      throw new SetupFailed("it took longer than " + Durations.describe(deadline), log, reach);
    }
    if (!finished.succeeded()
        && !(compiles && Logs.showsCompileError(log) && !suite.missesPackages(log))) {
      throw new SetupFailed(Logs.cause(log, finished.exitCode()), log, reach);
    }

    var kept = new ArrayList<String>();
    prune(project.tree(), setup.tree(), "", path -> keeps(path, compiles), kept);
    boolean reusable =
        finished.succeeded()
            && kept.stream().noneMatch(BUILD_OUTPUT.asPredicate().or(COMPILED.asPredicate()))
            && suite.ecosystems().stream()
                .noneMatch(each -> each.copiesSources(project, custom.orElse("")));
    return new Setups.Receipt(kept, reusable, reach, RunnerCache.size(setup.folder()));
  }

  /// Build output is kept only from the user's own command, when the tests will not rebuild it.
  private boolean keeps(String path, boolean compiles) {
    return !LITTER.matcher(path).find()
        && !(compiles && COMPILER_OUTPUT.matcher(path).find())
        && !(custom.isEmpty() && BUILD_OUTPUT.matcher(path).find());
  }

  /// Deletes the tree's own files, so that no later run can pick them up, and lists what is left.
  private static void prune(
      Tree tree, Path root, String folder, Predicate<String> keeps, List<String> kept) {
    var known = tree.list(folder);
    for (var child : RunnerCache.children(root.resolve(folder))) {
      var path = root.relativize(child).toString();
      var entry = known.get(child.getFileName().toString());
      if (entry == null && keeps.test(path)) {
        kept.add(path);
      } else if (entry != null
          && !entry.isBlob()
          && Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
        prune(tree, root, path, keeps, kept);
      } else {
        Scratch.delete(child);
      }
    }
  }
}
