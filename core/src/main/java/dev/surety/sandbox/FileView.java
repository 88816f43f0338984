package dev.surety.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.base.Host;
import dev.surety.process.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/// Works out what a confined program sees of the file system, for any sandbox to enforce.
final class FileView {
  enum Access {
    HIDDEN,
    READ,
    WRITE
  }

  /// Where sockets, other programs' temporary files and a container's secrets live.
  private static final List<Path> SHARED =
      Stream.of("/tmp", "/var/tmp", "/run", System.getProperty("java.io.tmpdir"))
          .map(Path::of)
          .toList();

  private final List<Path> alwaysHidden = new ArrayList<>();
  private final Set<Path> toolchains;

  FileView(Host host) {
    var homes = List.of(host.home(), Path.of(System.getProperty("user.home")));
    Stream.of(SHARED, homes).forEach(alwaysHidden::addAll);
    host.variable("XDG_CONFIG_HOME").map(Path::of).ifPresent(alwaysHidden::add);
    alwaysHidden.removeIf(path -> path.getParent() == null);
    toolchains = Toolchains.of(host, homes);
  }

  /// The paths at which access differs from that of the folder around them, outermost first.
  SortedMap<Path, Access> of(Program program, Confinement confinement) {
    var wanted = new TreeMap<Path, Access>();
    Stream.concat(alwaysHidden.stream(), confinement.hidden().stream())
        .forEach(path -> real(path).ifPresent(found -> wanted.put(found, Access.HIDDEN)));
    var hidden = Set.copyOf(wanted.keySet());
    var implied = new ArrayList<>(toolchains);
    implied.addAll(Toolchains.behind(Path.of(program.arguments().getFirst()).toAbsolutePath()));
    implied.addAll(Variables.certificates(program).toList());
    implied.add(Path.of("/etc/resolv.conf"));
    for (var path : implied) {
      names(path).filter(name -> !hidden.contains(name)).forEach(n -> wanted.put(n, Access.READ));
    }
    confinement.readable().stream()
        .flatMap(FileView::names)
        .forEach(n -> wanted.put(n, Access.READ));
    confinement.writable().stream()
        .flatMap(FileView::names)
        .forEach(name -> wanted.put(name, Access.WRITE));
    for (var socket : sockets()) {
      if (around(wanted, socket) == Access.READ) {
        wanted.put(socket, Access.HIDDEN);
      }
    }

    var view = new TreeMap<Path, Access>();
    wanted.forEach((path, access) -> {
      var outer = around(view, path);
      // Where its folder is visible, a link is too, and leads to its target by itself.
      if (outer != access && (outer == Access.HIDDEN || !Files.isSymbolicLink(path))) {
        view.put(path, access);
      }
    });
    return view;
  }

  private static Access around(Map<Path, Access> view, Path path) {
    for (var folder = path.getParent(); folder != null; folder = folder.getParent()) {
      var access = view.get(folder);
      if (access != null) {
        return access;
      }
    }
    return Access.READ;
  }

  /// Where `path` really is and, if it is a link, where the link is.
  private static Stream<Path> names(Path path) {
    var target = real(path);
    var link =
        Optional.ofNullable(path.getParent())
            .filter(_ -> target.isPresent() && Files.isSymbolicLink(path))
            .flatMap(FileView::real)
            .map(folder -> folder.resolve(path.getFileName()));
    return Stream.concat(target.stream(), link.stream());
  }

  static Optional<Path> real(Path path) {
    try {
      return Optional.of(path.toRealPath());
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  /// The Unix sockets being served. A read-only mount would not stop a connection to them.
  private static List<Path> sockets() {
    try {
      return new String(Files.readAllBytes(Path.of("/proc/net/unix")), UTF_8)
          .lines()
          .filter(row -> row.contains(" /"))
          .map(row -> row.substring(row.indexOf(" /") + 1))
          .distinct()
          .flatMap(name -> real(Path.of(name)).stream())
          .toList();
    } catch (IOException _) {
      // Only Linux has this list. On macOS, srt refuses every Unix socket.
      return List.of();
    }
  }
}
