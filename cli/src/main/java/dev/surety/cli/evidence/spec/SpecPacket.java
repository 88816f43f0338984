package dev.surety.cli.evidence.spec;

import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Usage;

public final class SpecPacket implements Command {
  private static final Flag OUTPUT =
      Flag.value("output", "FILE", "Write to a new file.").withLetter('o');

  private record Packet(String hash, String text) {}

  @Override
  public Usage usage() {
    return new Usage(
        "spec packet",
        "FILE",
        "Write exactly the hashed text, for a reviewer.",
        "surety spec packet specs/reset-links.md | sha256sum",
        OUTPUT);
  }

  @Override
  public Exit run(Invocation call) {
    var file = SpecFile.read(call, call.operands().getFirst());
    var spec = file.spec().linted(file.name());
    call.value(OUTPUT).ifPresent(name -> SpecNew.create(call, name, spec.text()));
    call.print(
        new Packet(spec.hash(), spec.text()),
        out -> {
          if (call.has(OUTPUT)) {
            out.line("Wrote " + call.required(OUTPUT) + ". SHA-256: " + spec.hash());
          } else if (out.isInteractive()) {
            out.write(spec.text());
          } else {
            out.raw(spec.text());
          }
        });
    return Exit.OK;
  }
}
