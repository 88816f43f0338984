package dev.surety.cli.evidence.spec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.base.UserError;
import dev.surety.base.WholeFile;
import dev.surety.cli.Invocation;
import dev.surety.cli.Style;
import dev.surety.cli.Terminal;
import dev.surety.cli.evidence.ledger.LedgerFlags;
import dev.surety.ledger.Signers;
import dev.surety.spec.Problem;
import dev.surety.spec.ReviewTable;
import dev.surety.spec.Reviews;
import dev.surety.spec.Spec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/// A spec that the user named.
public record SpecFile(String name, Path file, String markdown, Spec spec) {
  private static final byte[] MARK = "\uFEFF".getBytes(UTF_8);

  public static SpecFile read(Invocation call, String name) {
    var markdown = call.read(name, 1);
    return new SpecFile(name, call.directory().resolve(name), markdown, Spec.parse(markdown));
  }

  /// Its path from the repository's root.
  public String path(Invocation call) {
    try {
      var root = call.repository().root().toRealPath();
      if (name.equals("-") || !file.toRealPath().startsWith(root)) {
        throw new UserError(
            name + " is not a file in the repository",
            "Keep the spec there, for example under specs/.");
      }
      return root.relativize(file.toRealPath()).toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Reviews reviews(Invocation call, Signers signers) {
    return new Reviews(LedgerFlags.ledger(call), signers, spec, path(call));
  }

  /// Reads the file again first, since an agent's review takes long enough for it to be edited.
  void refreshTable(Invocation call, Signers signers) {
    var now = read(call, name);
    if (now.spec.problems().isEmpty()) {
      try (var in = Files.newInputStream(file)) {
        var mark = Arrays.equals(in.readNBytes(MARK.length), MARK) ? "\uFEFF" : "";
        WholeFile.write(file, mark + ReviewTable.rewrite(now.markdown, now.reviews(call, signers)));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  void print(Terminal out, String severity, List<Problem> problems) {
    for (var problem : problems) {
      out.write(Terminal.oneLine(name) + ":" + problem.line() + ": ")
          .write(severity.equals("error") ? Style.RED : Style.YELLOW, severity + ": ")
          .line(Terminal.oneLine(problem.message()));
    }
  }
}
