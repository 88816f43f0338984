package dev.surety.cli.gate;

import dev.surety.base.UserError;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Style;
import dev.surety.cli.Terminal;
import dev.surety.forge.ForgeKind;
import dev.surety.gate.Decision;
import dev.surety.gate.Gate;
import dev.surety.gate.Reason;
import java.time.Duration;

/// What `gate check` and `gate merge` have in common.
final class Deciding {
  static final Flag HEAD =
      Flag.value(
          "head", "COMMIT", "Go on only if this, written in full, is still the request's head.");
  static final Flag WAIT = Flag.toggle("wait", "Wait for running checks.");
  static final Flag TIMEOUT =
      Flag.value("timeout", "TIME", "How long to wait at most. By default, 30m.");
  static final Flag POST =
      Flag.toggle("post", "Publish the decision as the commit status surety/gate.");

  private final Invocation call;
  private final Gate gate;
  private final int number;
  private String announced = "";

  Deciding(Invocation call) {
    this.call = call;
    if (call.has(TIMEOUT) && !call.has(WAIT)) {
      throw call.misuse("--timeout needs --wait");
    }
    var named = NamedRequest.of(call, call.operands().getFirst());
    gate = named.gate(call);
    number = named.number();
  }

  Gate gate() {
    return gate;
  }

  /// The decision once any waiting is over. It is not recorded yet.
  Decision decide() {
    var limit =
        call.has(WAIT) ? call.duration(TIMEOUT).orElse(Duration.ofMinutes(30)) : Duration.ZERO;
    return gate.await(number, call.value(HEAD), limit, this::announce);
  }

  private void announce(Decision waiting) {
    if (announced.isEmpty() && posts(waiting)) {
      gate.postPending(waiting);
    }
    if (!announced.equals(waiting.summary())) {
      announced = waiting.summary();
      call.err().line("Waiting: " + announced);
    }
  }

  void postIfAsked(Decision decision) {
    if (posts(decision)) {
      gate.post(decision);
    } else if (call.has(POST)) {
      var onGitLab =
          "On GitLab it can displace the request's pipeline, so run the gate as that pipeline's last job.";
      warn(
          call,
          "No status was posted. "
              + decision.missesTheHead().map(Reason::message).orElse(onGitLab));
    }
  }

  boolean posts(Decision decision) {
    return call.has(POST)
        && decision.missesTheHead().isEmpty()
        && gate.forge().project().kind() != ForgeKind.GITLAB;
  }

  /// Sends the ledger to the remote. What was done stands whether or not that works.
  static void share(Invocation call, Gate gate, Decision decision) {
    gate.share(decision)
        .ifPresent(error ->
            warn(
                call,
                "The record is only in this clone until `surety ledger sync` works. "
                    + error.getMessage()));
  }

  /// The current decision for a command that acts on a head, which must have been read and be the
  /// one meant.
  static Decision onHead(Invocation call, Gate gate, int number) {
    var decision = gate.preview(number, call.value(HEAD));
    var obstacle =
        decision
            .missesTheHead()
            .or(() ->
                decision.reasons().stream()
                    .filter(
                        reason -> decision.base().isEmpty() && reason.code().equals("unreadable"))
                    .findFirst());
    if (!decision.head().isEmpty()
        && !call.value(HEAD).orElse(decision.head()).equalsIgnoreCase(decision.head())) {
      throw new UserError(
          "The head of request "
              + number
              + " is "
              + decision.head()
              + ", not "
              + call.required(HEAD),
          "Look at that commit, then pass its whole id to --head.");
    }
    if (obstacle.isPresent()) {
      throw new UserError(obstacle.get().message(), obstacle.get().remedy());
    }
    return decision;
  }

  static Exit exit(Decision decision) {
    return switch (decision.outcome()) {
      case ALLOW -> Exit.OK;
      case NEEDS_APPROVAL -> Exit.NEEDS_APPROVAL;
      case WAIT, BLOCK -> Exit.REFUSED;
    };
  }

  static void warn(Invocation call, String message) {
    call.err().write(Style.YELLOW, "warning: ").line(Terminal.oneLine(message));
  }
}
