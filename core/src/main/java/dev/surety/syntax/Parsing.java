package dev.surety.syntax;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.treesitter.TSInputEncoding;
import org.treesitter.TSParser;
import org.treesitter.TSTree;

/// Runs a parser to a deadline, since a grammar can take quadratic time over odd text.
public final class Parsing {
  /// Shorter text is soon done at any rate.
  private static final int SHORT = 16 << 10;

  private Parsing() {}

  /// Nothing if the time ran out. `reused` is an earlier tree with the edits applied.
  public static Optional<TSTree> within(
      Duration patience, TSParser parser, @Nullable TSTree reused, String ascii) {
    if (ascii.length() < SHORT) {
      return Optional.of(parser.parseString(reused, ascii));
    }
    var bytes = ascii.getBytes(US_ASCII);
    long start = System.nanoTime();
    return Optional.ofNullable(
        parser.parseWithOptions(
            new byte[SHORT],
            reused,
            (buffer, offset, _) -> {
              int count = Math.clamp(bytes.length - offset, 0, buffer.length);
              System.arraycopy(bytes, Math.min(offset, bytes.length), buffer, 0, count);
              return count;
            },
            TSInputEncoding.TSInputEncodingUTF8,
            _ -> System.nanoTime() - start >= patience.toNanos()));
  }
}
