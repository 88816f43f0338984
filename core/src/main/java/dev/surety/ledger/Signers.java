package dev.surety.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.base.Host;
import dev.surety.base.Scratch;
import dev.surety.base.UserError;
import dev.surety.config.Config;
import dev.surety.config.EvidenceSettings;
import dev.surety.git.Tree;
import dev.surety.process.Program;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/// The people whose signatures count, as the base lists them.
public final class Signers {
  static final String NAMESPACE = "surety";
  private static final String USUAL_PATH = ".surety/allowed_signers";

  private final Host host;
  private final Optional<String> allowed;
  private final Map<String, Standing> known = new ConcurrentHashMap<>();

  private Signers(Host host, Optional<String> allowed) {
    this.host = host;
    this.allowed = allowed;
  }

  /// `config` must be the base's too, or a change could name its own signers.
  public static Signers of(Tree base, Config config) {
    var named = config.get(EvidenceSettings.SIGNERS);
    var path = named.orElse(USUAL_PATH);
    // ssh-keygen ends a line only at LF.
    var allowed = base.text(path).map(text -> text.replace('\r', '\n'));
    if (allowed.isEmpty() && (named.isPresent() || base.has(path))) {
      throw new UserError(
          "The base has no readable allowed signers file at " + path,
          "Commit it to the default branch as UTF-8 text, or correct ledger.signers.");
    }
    return new Signers(base.repository().host(), allowed);
  }

  public boolean configured() {
    return allowed.isPresent();
  }

  public Standing standing(LedgerRecord record) {
    if (allowed.isEmpty() || !record.actor().isHuman()) {
      return Standing.SELF_ATTESTED;
    }
    if (record.signature().isEmpty()) {
      return Standing.NOT_COUNTED;
    }
    return known.computeIfAbsent(record.hash(), _ -> verify(record, allowed.get()));
  }

  private Standing verify(LedgerRecord record, String signers) {
    try (var scratch = Scratch.create()) {
      var list = Files.writeString(scratch.path().resolve("allowed"), signers);
      var signature = Files.writeString(scratch.path().resolve("signature"), record.signature());
      var check =
          Program.of(host, "ssh-keygen", "-Y", "verify", "-n", NAMESPACE)
              .with(
                  List.of(
                      "-f",
                      list.toString(),
                      "-s",
                      signature.toString(),
                      "-I",
                      record.actor().name().replace('\0', ' ')))
              .run(record.statement().text().getBytes(UTF_8));
      if (check.timedOut()) {
        throw new UserError(
            "ssh-keygen did not check a signature in time", "Run the command again.");
      }
      return check.succeeded() ? Standing.SIGNED : Standing.NOT_COUNTED;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
