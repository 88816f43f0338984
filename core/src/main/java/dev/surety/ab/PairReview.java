package dev.surety.ab;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The judging of one pair.
///
/// @param opinions with the incumbent first, then with the challenger first
/// @param failures the judge's runs that gave no usable answer
/// @param winner null until the review is done, and then too if the pair could not be judged
/// @param grounds how the review ended; empty until it has
public record PairReview(
    List<Opinion> opinions, int failures, @Nullable Winner winner, String grounds) {
  static final PairReview NEW = new PairReview(List.of(), 0, null, "");

  boolean ended() {
    return !grounds.isEmpty();
  }

  PairReview with(Opinion opinion) {
    return new PairReview(
        Stream.concat(opinions.stream(), Stream.of(opinion)).toList(), failures, winner, grounds);
  }

  PairReview failed() {
    return new PairReview(opinions, failures + 1, winner, grounds);
  }

  PairReview ending(@Nullable Winner result, String why) {
    return new PairReview(opinions, failures, result, why);
  }

  /// What both orders agree on, once both have been tried.
  Optional<Winner> agreed(Function<Opinion, Winner> question) {
    return opinions.size() < 2
        ? Optional.empty()
        : opinions.stream().map(question).reduce(Winner::and);
  }
}
