package dev.surety.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.base.Host;
import dev.surety.base.UserError;
import dev.surety.process.Program;
import java.nio.file.Path;
import java.util.Optional;

/// Someone who puts their name to a record, and the SSH key they sign it with, if any.
public record Person(String name, Optional<Path> key) {
  public Person {
    name = name.strip();
    if (name.isEmpty()) {
      throw new UserError("A person's name cannot be empty", "Give the name after --human.");
    }
  }

  public static Person unsigned(String name) {
    return new Person(name, Optional.empty());
  }

  public Actor actor() {
    return Actor.human(name);
  }

  /// The armoured signature of `text`, or nothing at all without a key.
  String sign(Host host, String text) {
    if (key.isEmpty()) {
      return "";
    }
    var signing =
        Program.of(
                host,
                "ssh-keygen",
                "-q",
                "-Y",
                "sign",
                "-n",
                Signers.NAMESPACE,
                "-f",
                key.get().toString())
            .run(text.getBytes(UTF_8));
    if (!signing.succeeded()) {
      throw new UserError(
          "Could not sign with " + key.get() + ": " + signing.stderr().text().strip(),
          "Name a private SSH key, or the public half of one that ssh-agent holds.");
    }
    return signing.stdout().text();
  }
}
