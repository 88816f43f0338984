package dev.surety.cli.test;

import dev.surety.cli.Invocation;
import dev.surety.sandbox.Sandbox;
import java.util.List;

/// Launches each sandbox.
final class SandboxCheckup implements Checkup {
  @Override
  public List<Diagnosis> examine(Invocation call) {
    var sandbox =
        switch (Sandbox.probe(call.host())) {
          case Sandbox.Probe.Works(var works) ->
              Diagnosis.ok("sandbox", works.name() + " was launched");
          case Sandbox.Probe.Refused(var cause, var remedy) ->
              Diagnosis.broken(
                  "sandbox",
                  cause,
                  remedy + " Until then, agents and their code need --unsandboxed.");
        };
    var filter =
        switch (Sandbox.probeHostFilter(call.host())) {
          case Sandbox.Probe.Works _ -> Diagnosis.ok("host filter", "srt was launched");
          case Sandbox.Probe.Refused(var cause, var remedy) ->
              Diagnosis.missing(
                  "host filter",
                  cause + ", so an agent's network cannot be limited to listed hosts",
                  remedy);
        };
    return List.of(sandbox, filter);
  }
}
