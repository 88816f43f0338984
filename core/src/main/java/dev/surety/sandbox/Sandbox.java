package dev.surety.sandbox;

import dev.surety.base.Host;
import dev.surety.base.UserError;
import dev.surety.process.Finished;
import dev.surety.process.Program;
import java.util.Map;

/// Runs programs that nobody vouches for. Safe to use from several threads.
public sealed interface Sandbox permits Bubblewrap, Srt, Unsandboxed {
  /// To be printed on every result that came from a sandbox that does not isolate.
  String UNSANDBOXED_NOTICE =
      "Ran unsandboxed: tokens were stripped, but files and the network were not protected.";

  /// What came of launching the machine's sandbox.
  sealed interface Probe {
    record Works(Sandbox sandbox) implements Probe {}

    record Refused(String cause, String remedy) implements Probe {}
  }

  /// Really launches the platform's sandbox: bubblewrap on Linux, `srt` on macOS.
  static Probe probe(Host host) {
    return Probes.isMac() ? Probes.srt(host) : Probes.bubblewrap(host);
  }

  /// Really launches `srt`, which a list of hosts needs on every platform.
  static Probe probeHostFilter(Host host) {
    return Probes.srt(host);
  }

  /// For agents and their code: a working sandbox, unless the user asked for none.
  static Sandbox require(Host host, boolean unsandboxed) {
    if (unsandboxed) {
      return new Unsandboxed(host);
    }
    return switch (probe(host)) {
      case Probe.Works(var sandbox) -> sandbox;
      case Probe.Refused(var cause, var remedy) ->
          throw new UserError(
              "There is no sandbox: " + cause,
              remedy + " In a disposable container, pass --unsandboxed instead.");
    };
  }

  /// For the user's own history, which may run without a sandbox when there is none.
  static Sandbox ifAvailable(Host host) {
    return probe(host) instanceof Probe.Works(var sandbox) ? sandbox : new Unsandboxed(host);
  }

  /// The variables of `host` that every confined program inherits.
  static Map<String, String> inherited(Host host) {
    return Variables.harmless(host);
  }

  String name();

  default boolean isolates() {
    return !(this instanceof Unsandboxed);
  }

  /// Of the host's variables, `program` keeps the harmless ones and those that `confinement` names.
  /// It keeps all that were set or changed on it.
  Confined confine(Program program, Confinement confinement);

  default Finished run(Program program, Confinement confinement) {
    return run(program, confinement, new byte[0]);
  }

  default Finished run(Program program, Confinement confinement, byte[] input) {
    try (var confined = confine(program, confinement)) {
      return confined.program().run(input);
    }
  }
}
