package dev.surety.sandbox;

import dev.surety.base.Host;
import dev.surety.process.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Linux namespaces, through bubblewrap. The process tree dies with its own first process.
final class Bubblewrap implements Sandbox {
  /// Without `--cap-drop`, root could unmount what hides a folder.
  private static final List<String> ISOLATION =
      List.of(
          ("--ro-bind / / --dev /dev --proc /proc --unshare-pid --unshare-ipc --die-with-parent"
                  + " --new-session --cap-drop ALL")
              .split(" ", -1));

  private final Host host;
  private final Path executable;
  private final FileView files;
  private @Nullable Boolean mountsOverlays;

  Bubblewrap(Host host, Path executable) {
    this.host = host;
    this.executable = executable;
    files = new FileView(host);
  }

  @Override
  public String name() {
    return "bubblewrap";
  }

  @Override
  public Confined confine(Program program, Confinement confinement) {
    if (confinement.network() instanceof Network.Hosts) {
      return new Srt(host, files).confine(program, confinement);
    }
    var inner = Variables.strip(host, program, confinement);
    var arguments = new ArrayList<>(List.of(executable.toString()));
    arguments.addAll(ISOLATION);
    if (confinement.network() instanceof Network.Loopback) {
      arguments.add("--unshare-net");
    }
    files.of(inner, confinement).forEach((path, access) -> arguments.addAll(mount(path, access)));
    for (var layer : confinement.layers()) {
      if (mountsOverlays(layer.source())) {
        arguments.addAll(overlay(layer.source(), layer.target()));
      } else {
        layer.copy(host);
      }
    }
    arguments.add("--");
    arguments.addAll(inner.arguments());
    return new Confined(
        new Program(
            arguments,
            inner.environment(),
            inner.directory(),
            inner.deadline(),
            inner.outputLimit()),
        () -> {});
  }

  private static List<String> mount(Path path, FileView.Access access) {
    var name = path.toString();
    if (Files.isSymbolicLink(path)) {
      // Programs find their libraries by following the link that they were started through.
      return List.of("--symlink", FileView.real(path).orElse(path).toString(), name);
    }
    return switch (access) {
      case HIDDEN ->
          Files.isDirectory(path)
              ? List.of("--tmpfs", name)
              : List.of("--ro-bind", "/dev/null", name);
      case READ -> List.of("--ro-bind", name, name);
      case WRITE -> List.of("--bind", name, name);
    };
  }

  private static List<String> overlay(Path source, Path target) {
    return List.of("--overlay-src", source.toString(), "--tmp-overlay", target.toString());
  }

  /// Overlays need bubblewrap 0.11 and a kernel that allows them in a user namespace.
  private synchronized boolean mountsOverlays(Path source) {
    if (mountsOverlays == null) {
      mountsOverlays =
          Program.of(host, executable.toString())
              .with(ISOLATION)
              .with(overlay(source, Path.of("/tmp")))
              .with(List.of("/bin/sh", "-c", ":"))
              .run()
              .succeeded();
    }
    return mountsOverlays;
  }
}
