package dev.surety.agent;

import dev.surety.base.UserError;
import dev.surety.config.AgentSettings;
import dev.surety.config.Config;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A model's US dollars per million tokens, from `[prices]`.
record Price(double input, double output, double cacheRead, double cacheWrite) {
  /// The price of the first of `models` that has one. A provider's prefix may be left out.
  static Optional<Price> of(Config config, @Nullable String... models) {
    var priced = config.names("prices");
    return Arrays.stream(models)
        .filter(Objects::nonNull)
        .flatMap(model -> Stream.of(model, model.substring(model.lastIndexOf('/') + 1)))
        .filter(priced::contains)
        .findFirst()
        .map(model -> read(config, model));
  }

  Optional<Double> of(TokenCounts tokens) {
    if (tokens.input() == null || tokens.output() == null) {
      return Optional.empty();
    }
    long read = Objects.requireNonNullElse(tokens.cacheRead(), 0L);
    long written = Objects.requireNonNullElse(tokens.cacheWrite(), 0L);
    long uncached = Math.max(0, tokens.input() - read - written);
    return Optional.of(
        (uncached * input + read * cacheRead + written * cacheWrite + tokens.output() * output)
            / 1e6);
  }

  private static Price read(Config config, String model) {
    var input = config.get(AgentSettings.INPUT_PRICE, model);
    var output = config.get(AgentSettings.OUTPUT_PRICE, model);
    if (input.isEmpty() || output.isEmpty()) {
      throw new UserError(
          "The price of " + model + " is incomplete",
          "Give [prices.\""
              + model
              + "\"] both input and output, in US dollars per million tokens.");
    }
    return new Price(
        input.get(),
        output.get(),
        config.get(AgentSettings.CACHE_READ_PRICE, model).orElse(input.get()),
        config.get(AgentSettings.CACHE_WRITE_PRICE, model).orElse(input.get()));
  }
}
