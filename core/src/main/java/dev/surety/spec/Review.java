package dev.surety.spec;

import java.util.List;

/// The body of a review's record. The subject is the spec's hash, and the actor is the reviewer.
///
/// @param family the reviewer's model line; empty for a person
/// @param source where the review was given
/// @param report what a model or agent wrote
public record Review(
    String role,
    String verdict,
    String path,
    String hash,
    String family,
    String source,
    String report) {
  public static final String KIND = "review";
  public static final String ADVERSARIAL = "adversarial";
  public static final List<String> ROLES = List.of(ADVERSARIAL, "acceptance");
  public static final String ACCEPT = "accept";
  public static final String BLOCK = "block";

  public boolean accepts() {
    return verdict.equals(ACCEPT);
  }
}
