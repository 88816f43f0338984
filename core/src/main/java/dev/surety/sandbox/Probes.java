package dev.surety.sandbox;

import dev.surety.base.Host;
import dev.surety.base.Scratch;
import dev.surety.process.Finished;
import dev.surety.process.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/// Launches a sandbox, and explains why it was refused. Being installed proves nothing.
final class Probes {
  private Probes() {}

  static boolean isMac() {
    return System.getProperty("os.name").startsWith("Mac");
  }

  static Sandbox.Probe bubblewrap(Host host) {
    var executable = host.find("bwrap");
    if (executable.isEmpty()) {
      return new Sandbox.Probe.Refused(
          "bubblewrap is not installed",
          "Install it: `sudo apt install bubblewrap`, or `sudo dnf install bubblewrap`.");
    }
    return launch(host, new Bubblewrap(host, executable.get()));
  }

  static Sandbox.Probe srt(Host host) {
    return host.find("srt").isEmpty()
        ? new Sandbox.Probe.Refused("srt is not installed", Srt.INSTALL)
        : launch(host, new Srt(host, new FileView(host)));
  }

  private static Sandbox.Probe launch(Host host, Sandbox sandbox) {
    try (var scratch = Scratch.create()) {
      var finished =
          sandbox.run(
              Program.of(host, "/bin/sh", "-c", ":").in(scratch.path()),
              Confinement.of(scratch.path()));
      if (finished.succeeded()) {
        return new Sandbox.Probe.Works(sandbox);
      }
      var said = firstLine(finished);
      return said.startsWith("bwrap:") || sandbox instanceof Bubblewrap
          ? explain(said, Path.of("/"))
          : new Sandbox.Probe.Refused("srt did not start (" + said + ")", Srt.INSTALL);
    }
  }

  /// Names the setting of the system at `root` that made bubblewrap say `said`.
  static Sandbox.Probe.Refused explain(String said, Path root) {
    var quoted = " (" + said + ")";
    if (Files.exists(root.resolve(".dockerenv"))
        || Files.exists(root.resolve("run/.containerenv"))) {
      return new Sandbox.Probe.Refused(
          "this container does not allow bubblewrap's namespaces" + quoted,
          "Start it with `--security-opt seccomp=unconfined --security-opt apparmor=unconfined"
              + " --security-opt systempaths=unconfined` and as an ordinary user, or with"
              + " `--privileged`.");
    }
    if (isSet(root, "kernel/apparmor_restrict_unprivileged_userns", "1")) {
      return new Sandbox.Probe.Refused(
          "AppArmor denies user namespaces to bubblewrap, as on Ubuntu 24.04 and GitHub's runners"
              + quoted,
          "Run `sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0`, or give bwrap an"
              + " AppArmor profile that allows `userns`.");
    }
    if (isSet(root, "kernel/unprivileged_userns_clone", "0")) {
      return new Sandbox.Probe.Refused(
          "the kernel keeps user namespaces for root" + quoted,
          "Run `sudo sysctl -w kernel.unprivileged_userns_clone=1`.");
    }
    if (isSet(root, "user/max_user_namespaces", "0")) {
      return new Sandbox.Probe.Refused(
          "user namespaces are switched off" + quoted,
          "Run `sudo sysctl -w user.max_user_namespaces=15000`.");
    }
    return new Sandbox.Probe.Refused(
        "bubblewrap was refused" + quoted,
        "Allow user, mount, process and network namespaces: a container, a seccomp filter or an"
            + " outer sandbox usually forbids them.");
  }

  static String firstLine(Finished finished) {
    return finished
        .stderr()
        .text()
        .strip()
        .lines()
        .findFirst()
        .orElse("exit status " + finished.exitCode());
  }

  private static boolean isSet(Path root, String setting, String value) {
    try (var lines = Files.lines(root.resolve("proc/sys").resolve(setting))) {
      return lines.anyMatch(value::equals);
    } catch (IOException _) {
      return false;
    }
  }
}
