package dev.surety.gate;

import dev.surety.forge.MergeMethod;
import dev.surety.forge.Project;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/// The gate's answer for one request, which holds only for this head, base and claim.
///
/// @param head empty when the request could not be read
/// @param base the base branch's newest commit, whose settings applied; empty when it was not
///   fetched
/// @param claim the SHA-256 of the request's title and description
/// @param reasons the gravest first
/// @param waivers the ids of the waivers that it relies on
/// @param mergeCommand merges the request only at this head
public record Decision(
    String repository,
    int request,
    String url,
    String head,
    String base,
    String claim,
    Outcome outcome,
    List<Reason> reasons,
    List<String> waivers,
    MergeMethod method,
    String mergeCommand) {
  public static final String KIND = "decision";
  static final String NEEDS_STATUS = "waiver-status";

  public Decision {
    reasons =
        reasons.stream()
            .distinct()
            .sorted(Comparator.comparing(Reason::outcome).reversed())
            .toList();
    waivers = List.copyOf(waivers);
  }

  /// The subject of every ledger record about a request.
  public static String subject(Project project, int request) {
    return subject(project.id(), request);
  }

  static String subject(String repository, int request) {
    return repository + "#" + request;
  }

  static Decision unreadable(Project project, int request, Reason reason) {
    return new Decision(
        project.id(),
        request,
        "",
        "",
        "",
        "",
        reason.outcome(),
        List.of(reason),
        List.of(),
        MergeMethod.MERGE,
        "");
  }

  public boolean allows() {
    return outcome == Outcome.ALLOW;
  }

  /// Whether it rests on a waiver while the forge requires the gate's status. See [Gate#post].
  public boolean needsStatus() {
    return reasons.stream().anyMatch(reason -> reason.code().equals(NEEDS_STATUS));
  }

  /// Why the decision says nothing about the head that is up for merging, if it does not: the
  /// request is over, or the head is not the one that was asked about.
  public Optional<Reason> missesTheHead() {
    return reasons.stream()
        .filter(reason ->
            head.isEmpty()
                || Set.of("not-open", "missing-pin", "head-moved").contains(reason.code()))
        .findFirst();
  }

  Decision blockedBy(Reason reason) {
    var all = Stream.concat(Stream.of(reason), reasons.stream()).toList();
    return new Decision(
        repository,
        request,
        url,
        head,
        base,
        claim,
        Outcome.BLOCK,
        all,
        List.of(),
        method,
        mergeCommand);
  }

  /// One line for a commit status or a report.
  public String summary() {
    var stopping = reasons.stream().filter(Reason::stops).toList();
    if (stopping.isEmpty()) {
      return waivers.isEmpty() ? "The evidence holds." : "Allowed by a waiver.";
    }
    return stopping.getFirst().message()
        + (stopping.size() > 1 ? " And " + (stopping.size() - 1) + " more." : "");
  }
}
