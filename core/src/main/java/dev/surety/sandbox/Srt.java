package dev.surety.sandbox;

import dev.surety.base.Host;
import dev.surety.base.Json;
import dev.surety.base.Resources;
import dev.surety.base.Scratch;
import dev.surety.base.UserError;
import dev.surety.process.Program;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;

/// Anthropic's sandbox runtime: Seatbelt on macOS, and a proxy that filters by host everywhere.
final class Srt implements Sandbox {
  static final String INSTALL =
      "Run `npm install -g @anthropic-ai/sandbox-runtime`, and install ripgrep"
          + " (on Linux also bubblewrap and socat).";

  private final Host host;
  private final FileView files;

  Srt(Host host, FileView files) {
    this.host = host;
    this.files = files;
  }

  @Override
  public String name() {
    return "srt";
  }

  @Override
  public Confined confine(Program program, Confinement confinement) {
    var srt =
        host.find("srt")
            .orElseThrow(
                () -> new UserError("Limiting the network to listed hosts needs srt", INSTALL));
    var inner = Variables.strip(host, program, confinement);
    confinement.layers().forEach(layer -> layer.copy(host));
    var scratch = Scratch.create();
    try {
      var temporary = Files.createDirectory(scratch.path().resolve("tmp"));
      // The sockets of srt's proxy are in its TMPDIR, and its helpers are in its package.
      var sockets = Files.createDirectory(scratch.path().resolve("s"));
      var own = Confinement.of(temporary).reading(sockets).running(srt);
      var view = files.of(inner, confinement.and(own));
      var settings = scratch.path().resolve("settings.json");
      Files.writeString(settings, settings(view, confinement.network()));
      var arguments = new ArrayList<>(launcher(srt, settings, confinement.network()));
      // srt puts placeholder files in the folder it starts in, so it starts outside the workspace.
      var directory = Objects.requireNonNullElse(inner.directory(), temporary);
      arguments.add(
          "cd "
              + Shell.quote(directory)
              + " && "
              + proxying(confinement.network())
              + "exec "
              + Shell.line(inner.arguments()));
      var outer =
          new Program(
                  arguments,
                  inner.environment(),
                  scratch.path(),
                  inner.deadline(),
                  inner.outputLimit())
              .withVariable("TMPDIR", sockets.toString())
              .withVariable("CLAUDE_CODE_TMPDIR", temporary.toString());
      return ProcessTree.track(host, outer, scratch);
    } catch (IOException e) {
      scratch.close();
      throw new UncheckedIOException(e);
    }
  }

  /// srt tells programs to reach local and private addresses directly, where there is no route.
  private static String proxying(Network network) {
    if (!(network instanceof Network.Hosts(var names))) {
      return "";
    }
    boolean local =
        names.stream().anyMatch(name -> name.matches("(localhost|127\\.[\\d.]+|\\[::1])(:\\d+)?"));
    var direct = local ? "''" : "localhost,127.0.0.1,::1";
    return "export NO_PROXY=" + direct + " no_proxy=" + direct + " && ";
  }

  /// srt's command line cannot open the network, but its library can.
  private List<String> launcher(Path srt, Path settings, Network network) throws IOException {
    if (!(network instanceof Network.Open)) {
      return List.of(srt.toString(), "--settings", settings.toString(), "-c");
    }
    var script = settings.resolveSibling("open.mjs");
    Files.writeString(script, Resources.text(Srt.class, "srt-open.mjs"));
    var library = srt.toRealPath().resolveSibling("index.js");
    return Program.of(host, "node", script.toString(), library.toString(), settings.toString())
        .arguments();
  }

  private static String settings(Map<Path, FileView.Access> view, Network network) {
    var hosts = network instanceof Network.Hosts(var names) ? names : List.of();
    return Json.write(
        Map.of(
            "network",
            Map.of("allowedDomains", hosts, "deniedDomains", List.of(), "allowLocalBinding", true),
            "filesystem",
            Map.of(
                "denyRead", paths(view, access -> access == FileView.Access.HIDDEN),
                "allowRead", paths(view, access -> access != FileView.Access.HIDDEN),
                "allowWrite", paths(view, access -> access == FileView.Access.WRITE),
                "denyWrite", List.of())));
  }

  private static List<String> paths(
      Map<Path, FileView.Access> view, Predicate<FileView.Access> wanted) {
    return view.entrySet().stream()
        .filter(entry -> wanted.test(entry.getValue()))
        .map(entry -> entry.getKey().toString())
        .toList();
  }
}
