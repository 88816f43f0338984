package dev.surety.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.base.Host;
import dev.surety.base.Scratch;
import dev.surety.cli.evidence.EvidenceCommands;
import dev.surety.cli.verify.VerifyCommands;
import dev.surety.git.Git;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;

/// A run of the common commands on a throwaway repository, from which the JVM records its AOT
/// cache.
public final class Rehearsal {
  private final Host host;
  private final Path repository;

  private Rehearsal(Host host, Path repository) {
    this.host = host;
    this.repository = repository;
  }

  /// `cache` names the launcher's cache: `commands` for all, or the one command that it serves.
  static void perform(String cache) {

    List<CommandGroup> groups =
        switch (cache) {
          case "verify" -> List.of(new VerifyCommands());
          case "ticket" -> List.of(new EvidenceCommands());
          case "hook" -> List.of();
          default -> Commands.GROUPS;
        };
    if (groups.isEmpty()) {
      return;
    }
    try (var scratch = Scratch.create()) {
      var home = scratch.path().toString();
      var path = Host.current().variable("PATH").orElse("");
      var host =
          new Host(
              Map.of("PATH", path, "HOME", home, "GIT_CONFIG_NOSYSTEM", "1"), Clock.systemUTC());
      for (var group : groups) {
        var folder = Scratch.in(scratch.path()).path();
        Git.in(host, folder).run("init", "--quiet", "--initial-branch=main");
        group.rehearse(new Rehearsal(host, folder));
      }
    }
  }

  public void write(String path, String text) {
    try {
      var file = repository.resolve(path);
      Files.createDirectories(file.getParent());
      Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void commit(String message) {
    git("add", "--all");
    git("commit", "--quiet", "--allow-empty", "--message", message);
  }

  public String git(String... arguments) {
    return Git.in(host, repository)
        .withOptions("-c", "user.name=Surety", "-c", "user.email=surety@localhost")
        .run(arguments);
  }

  /// Runs a command, and returns its standard output.
  public String run(String... arguments) {
    return runWithInput("", arguments);
  }

  public String runWithInput(String input, String... arguments) {
    var out = new ByteArrayOutputStream();
    var in = new ByteArrayInputStream(input.getBytes(UTF_8));
    var err = new Terminal(OutputStream.nullOutputStream(), false, false);
    Surety.run(
        new Session(host, repository, in, new Terminal(out, false, false), err),
        List.of(arguments));
    return out.toString(UTF_8);
  }
}
