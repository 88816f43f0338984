package dev.surety.sandbox;

import dev.surety.base.Host;
import dev.surety.base.Scratch;
import dev.surety.process.Program;

/// No isolation. Tokens are still stripped, and the process tree still ends with the run.
record Unsandboxed(Host host) implements Sandbox {
  @Override
  public String name() {
    return "unsandboxed";
  }

  @Override
  public Confined confine(Program program, Confinement confinement) {
    confinement.layers().forEach(layer -> layer.copy(host));
    return ProcessTree.track(host, Variables.strip(host, program, confinement), Scratch.create());
  }
}
