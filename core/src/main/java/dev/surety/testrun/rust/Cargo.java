package dev.surety.testrun.rust;

import dev.surety.base.Host;
import dev.surety.sandbox.Shell;
import dev.surety.testrun.RunnerCache;
import dev.surety.testrun.suite.Ecosystem;
import dev.surety.testrun.suite.Job;
import dev.surety.testrun.suite.Project;
import dev.surety.testrun.suite.Provision;
import dev.surety.testrun.suite.Reach;
import dev.surety.testrun.suite.Setup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// Cargo. Set-up fetches and compiles the dependencies, then drops what it built of the project.
public final class Cargo extends Ecosystem {
  private static final Pattern MISSING =
      Pattern.compile(
          "offline mode|--offline was specified|failed to (download|unpack|get `|load source)|no matching package named");
  private static final Pattern SENSITIVE =
      Pattern.compile("(?i)token|passw|secret|credential|proxy|://[^/\\s]*@");

  public Cargo(Host host) {
    super(host, "cargo", "\\bcargo\\b", "Cargo.toml");
  }

  @Override
  public String identity(Project project) {
    var toolchains = RunnerCache.children(rustup().resolve("toolchains"));
    return Ecosystem.fingerprint(host, "cargo", "rustc")
        + Ecosystem.fingerprint(toolchains.stream().map(folder -> folder.resolve("bin")).toList())
        + Ecosystem.settings(rustup().resolve("settings.toml"));
  }

  /// Otherwise every run would compile every dependency.
  @Override
  public boolean prefersSetup(Project project) {
    return project.has("Cargo.lock")
        ? project.text("Cargo.lock").contains("source = ")
        : project.text("Cargo.toml").contains("dependencies");
  }

  @Override
  public boolean missesPackages(Project project, String output) {
    return MISSING.matcher(output).find();
  }

  @Override
  public boolean compiles() {
    return true;
  }

  @Override
  public String setupCommand(Project project, Setup setup, Reach reach) {
    return "cargo fetch && { cargo test --workspace --no-run; cargo tree --workspace --depth 0 --prefix none"
        + " | cut -d ' ' -f 1 | xargs -n 1 cargo clean --quiet --package; }";
  }

  @Override
  public void equipSetup(Project project, Setup setup, Provision provision) {
    var home = setup.downloads().resolve("cargo");
    provision.linkSettings(home, usersHome(), "config.toml", "config", "credentials.toml");
    provision.lendVariables("CARGO_(REGISTR(Y|IES)|HTTP|NET)_.*");
    equip(home, setup.files().resolve("target"), provision);
  }

  /// Tests need the user's settings too, to find a mirror's downloads, but not their credentials.
  @Override
  public void equipRun(Job job, Provision provision) {
    var settings =
        Ecosystem.settings(usersHome().resolve("config.toml"))
            .lines()
            .filter(SENSITIVE.asPredicate().negate());
    var home =
        Objects.requireNonNull(
            job.write("cargo/config.toml", settings.collect(Collectors.joining("\n"))).getParent());
    var downloads =
        job.setup().map(setup -> setup.downloads().resolve("cargo")).orElseGet(this::usersHome);
    for (var name : List.of("registry", "git")) {
      if (Files.isDirectory(downloads.resolve(name))) {
        provision.read(downloads.resolve(name));
        provision.runFirst(
            Shell.line(List.of("ln", "-sfn", downloads.resolve(name), home.resolve(name))));
      }
    }
    var target = job.scratch().resolve("target");
    job.setup().ifPresent(setup -> provision.layer(setup.files().resolve("target"), target));
    equip(home, target, provision);
  }

  private void equip(Path home, Path target, Provision provision) {
    provision.set("CARGO_HOME", home);
    provision.set("CARGO_TARGET_DIR", target);
    provision.set("CARGO_INCREMENTAL", "0");
    if (provision.reach() == Reach.OFFLINE) {
      provision.set("CARGO_NET_OFFLINE", "true");
    }
    provision.set("RUSTUP_HOME", rustup());
  }

  private Path usersHome() {
    return host.folder("CARGO_HOME", ".cargo");
  }

  private Path rustup() {
    return host.folder("RUSTUP_HOME", ".rustup");
  }
}
