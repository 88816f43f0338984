package dev.surety.sandbox;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/// What a confined program may touch. The rest of the machine is read-only, and the home directory
/// is hidden but for its toolchains. Where paths nest, the most specific one decides.
///
/// @param variables the host's variables to keep, beyond the harmless ones
public record Confinement(
    List<Path> writable,
    List<Path> readable,
    List<Path> hidden,
    List<Layer> layers,
    Network network,
    List<String> variables) {

  public Confinement {
    writable = List.copyOf(writable);
    readable = List.copyOf(readable);
    hidden = List.copyOf(hidden);
    layers = List.copyOf(layers);
    variables = List.copyOf(variables);
  }

  /// One writable folder, and no network but loopback.
  public static Confinement of(Path workspace) {
    return new Confinement(
        List.of(workspace), List.of(), List.of(), List.of(), Network.LOOPBACK, List.of());
  }

  public Confinement writing(Collection<Path> paths) {
    return new Confinement(both(writable, paths), readable, hidden, layers, network, variables);
  }

  public Confinement writing(Path... paths) {
    return writing(List.of(paths));
  }

  public Confinement reading(Collection<Path> paths) {
    return new Confinement(writable, both(readable, paths), hidden, layers, network, variables);
  }

  public Confinement reading(Path... paths) {
    return reading(List.of(paths));
  }

  /// Shows a program, with the installation around it.
  public Confinement running(Path program) {
    return reading(Toolchains.behind(program));
  }

  public Confinement hiding(Collection<Path> paths) {
    return new Confinement(writable, readable, both(hidden, paths), layers, network, variables);
  }

  public Confinement hiding(Path... paths) {
    return hiding(List.of(paths));
  }

  public Confinement layering(Collection<Layer> more) {
    return new Confinement(writable, readable, hidden, both(layers, more), network, variables);
  }

  public Confinement withNetwork(Network reach) {
    return new Confinement(writable, readable, hidden, layers, reach, variables);
  }

  public Confinement passing(Collection<String> names) {
    return new Confinement(writable, readable, hidden, layers, network, both(variables, names));
  }

  public Confinement passing(String... names) {
    return passing(List.of(names));
  }

  /// Everything that either names, with this one's network.
  public Confinement and(Confinement other) {
    return writing(other.writable)
        .reading(other.readable)
        .hiding(other.hidden)
        .layering(other.layers)
        .passing(other.variables);
  }

  private static <T> List<T> both(Collection<T> first, Collection<T> second) {
    return Stream.concat(first.stream(), second.stream()).distinct().toList();
  }
}
