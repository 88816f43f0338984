package dev.surety.cli.gate;

import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.forge.Forge;
import dev.surety.gate.Gate;
import java.util.Optional;

/// The request that a command line names, on its forge.
public record NamedRequest(Forge forge, int number) {
  public static final Flag REPO =
      Flag.value(
              "repo", "[HOST/]OWNER/NAME", "The repository on the forge. By default, this clone's.")
          .withLetter('R');

  /// Finds the request by its number, URL or branch.
  public static NamedRequest of(Invocation call, String typed) {
    var named = typed.contains("://") ? Optional.of(typed) : call.value(REPO);
    var forge = Forge.open(call.repository(), named, Optional.empty());
    return new NamedRequest(forge, forge.number(typed));
  }

  Gate gate(Invocation call) {
    return new Gate(call.repository(), call.store(), forge, call.configOverride());
  }
}
