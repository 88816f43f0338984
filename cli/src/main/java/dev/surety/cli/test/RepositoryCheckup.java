package dev.surety.cli.test;

import dev.surety.cli.Invocation;
import dev.surety.config.Config;
import java.util.List;

/// Git, the history and the settings.
final class RepositoryCheckup implements Checkup {
  @Override
  public List<Diagnosis> examine(Invocation call) {
    var repository = call.repository();
    var version = repository.git().run("version");
    var history =
        repository.git().run("rev-parse", "--is-shallow-repository").equals("true")
            ? Diagnosis.missing(
                "repository",
                "a shallow clone: trials and the revert rules need the history",
                "Run `git fetch --unshallow`.")
            : Diagnosis.ok("repository", repository.root() + " (" + version + ")");
    var settings =
        call.config().equals(Config.DEFAULTS)
            ? "no " + Config.FILE_NAME + ", so the defaults apply"
            : "valid";
    return List.of(history, Diagnosis.ok("settings", settings));
  }
}
