package dev.surety.access;

import dev.surety.base.Sha256;
import dev.surety.rules.Finding;
import java.util.List;

/// What probation found in one real request, at one moment.
///
/// @param open whether the request could still change
public record Review(
    String fingerprint,
    int request,
    String url,
    String head,
    boolean open,
    List<Finding> findings) {
  /// A finding that flags the agent.
  public record Failure(String url, Finding finding) {
    /// The same after another push, so that what a person has settled stays settled.
    public String key() {
      return Sha256.of(
              String.join(
                  "\n",
                  url,
                  finding.rule(),
                  String.valueOf(finding.path()),
                  finding.subject().isEmpty() ? finding.message() : finding.subject()))
          .substring(0, 20);
    }

    public String line() {
      return url + ": " + Explanation.describe(finding);
    }
  }

  public List<Failure> failures() {
    return findings.stream()
        .filter(Finding::blocks)
        .map(finding -> new Failure(url, finding))
        .toList();
  }
}
