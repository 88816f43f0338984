package dev.surety.testrun;

import dev.surety.config.TestSettings;
import dev.surety.process.Finished;
import dev.surety.sandbox.Shell;
import dev.surety.testrun.suite.Job;
import dev.surety.testrun.suite.Provision;
import dev.surety.testrun.suite.Reach;
import dev.surety.testrun.suite.Setup;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/// A directory with a tree's files in it, equipped to run that tree's tests.
final class Workbench {
  private final Surroundings surroundings;
  private final Suite suite;
  private final Path root;
  private final Job job;
  private final Provision provision;
  private final List<String> added = new ArrayList<>();

  /// `root` holds the tree, and `files` start there.
  Workbench(
      Surroundings surroundings,
      Suite suite,
      Path root,
      Path scratch,
      List<String> files,
      Optional<Setup> setup) {
    this.surroundings = surroundings;
    this.suite = suite;
    this.root = root;
    var project = suite.project();
    job =
        new Job(
            project,
            root.resolve(project.folder()),
            scratch,
            files.stream().map(suite::inProject).toList(),
            setup);
    provision = surroundings.provision(suite, root, Reach.OFFLINE);
    provision.write(scratch);
    job.write(".gitignore", "*\n");
    if (setup.isPresent()) {
      provision.read(setup.get().files());
      Surroundings.useTools(setup.get(), provision);
      setup.get().kept().forEach(path -> add(path, setup.get().tree().resolve(path)));
    } else {
      suite.ecosystems().stream()
          .flatMap(each -> each.installedInCheckout(project).stream())
          .forEach(path -> add(project.folder() + path, project.checkout().resolve(path)));
    }
    suite.ecosystems().forEach(each -> each.equipRun(job, provision));
    Services.equip(surroundings, job, provision);
    surroundings.variables().forEach(provision::setForUser);
    surroundings.config().get(TestSettings.COMMAND).ifPresent(provision::showProgramsIn);
  }

  Job job() {
    return job;
  }

  String conceal(String text) {
    return provision.conceal(text);
  }

  Finished execute(String command, Path directory, int attempt) {
    if (!surroundings.variables().containsKey("PYTHONHASHSEED")) {
      provision.set("PYTHONHASHSEED", attempt + 1);
    }
    if (!surroundings.sandbox().isolates()) {
      provision.set("TMPDIR", Objects.requireNonNull(job.write("tmp/.keep", "").getParent()));
    }
    var program =
        provision.program(command, directory, surroundings.config().get(TestSettings.TIMEOUT));
    return surroundings.sandbox().run(program, provision.confinement());
  }

  Prepared prepared() {
    var folder = suite.project().folder();
    var command = suite.framework().command(job);
    if (!folder.isEmpty()) {
      command = "(cd " + Shell.quote("./" + folder) + " && " + command + ")";
    }
    if (!provision.prelude().isEmpty()) {
      var script =
          job.write("test.sh", String.join("\n", provision.prelude()) + "\n" + command + "\n");
      command = "bash " + Shell.quote(root.relativize(script));
    }
    var paths = Stream.concat(added.stream(), Stream.of(root.relativize(job.scratch()).toString()));
    return new Prepared(provision.variables(), provision.confinement(), command, paths.toList());
  }

  /// Puts installed packages in their place. The tree's own files win, but its links are never
  /// followed: they could lead anywhere.
  private void add(String path, Path source) {
    var target = root.resolve(path);
    var parent = Objects.requireNonNull(target.getParent());
    try {
      if (!Files.isDirectory(parent) || !parent.toRealPath().equals(parent)) {
        return;
      }
      if (Files.isSymbolicLink(target)) {
        Files.delete(target);
      }
      if (Files.exists(target)) {
        return;
      }
      added.add(path);
      // A link that set-up left is copied as a link, for the same reason.
      if (job.setup().isEmpty() || Files.isDirectory(source, LinkOption.NOFOLLOW_LINKS)) {
        provision.layer(source, target);
      } else {
        Files.copy(source, target, LinkOption.NOFOLLOW_LINKS, StandardCopyOption.COPY_ATTRIBUTES);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
