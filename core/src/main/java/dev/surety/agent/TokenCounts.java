package dev.surety.agent;

import org.jspecify.annotations.Nullable;

/// Token counts in one convention for all vendors: `input` includes the cache's reads and writes,
/// and `output` includes reasoning. Null is unknown.
public record TokenCounts(
    @Nullable Long input,
    @Nullable Long output,
    @Nullable Long cacheRead,
    @Nullable Long cacheWrite) {
  public static final TokenCounts UNKNOWN = new TokenCounts(null, null, null, null);

  /// For vendors whose input count leaves the cache out.
  public static TokenCounts besideCache(
      @Nullable Long uncached, @Nullable Long output, @Nullable Long read, @Nullable Long written) {
    return new TokenCounts(
        uncached == null ? null : sum(uncached, sum(read, written)), output, read, written);
  }

  public TokenCounts plus(TokenCounts other) {
    return new TokenCounts(
        sum(input, other.input),
        sum(output, other.output),
        sum(cacheRead, other.cacheRead),
        sum(cacheWrite, other.cacheWrite));
  }

  public static @Nullable Long sum(@Nullable Long one, @Nullable Long other) {
    if (one == null) {
      return other;
    }
    return other == null ? one : Long.valueOf(one + other);
  }
}
