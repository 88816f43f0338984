package dev.surety.gate.guard;

import dev.surety.forge.ForgeKind;
import dev.surety.gate.guard.shell.Word;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// Something a command would do that the guard has to judge.
public sealed interface Act {
  /// One line, for `gate explain` and the ledger.
  String description();

  /// The request that a command names, and what decides which repository it is looked for in.
  ///
  /// @param repository as typed, or empty for the folder's own
  /// @param directory nothing if the command has moved somewhere unknown
  /// @param variables the forge's variables that the command line sets
  record Target(
      ForgeKind forge,
      String repository,
      String request,
      Optional<Path> directory,
      Map<String, String> variables) {}

  /// A merge of one literal request, pinned to a literal commit.
  record Merge(Target target, String pin) implements Act {
    @Override
    public String description() {
      return "merges request " + target.request() + ", pinned to " + pin;
    }
  }

  /// An approving review, which the forge credits to the person whose token is used.
  record Review(Target target) implements Act {
    @Override
    public String description() {
      return "approves request " + target.request() + " on the forge";
    }
  }

  /// A `git push`, whose destinations depend on the repository.
  ///
  /// @param checkedOut the branch that the command line has switched to
  /// @param settings the git settings that the command line makes, by lower-case key
  record Push(
      Optional<Path> directory,
      String remote,
      List<String> refspecs,
      Optional<String> checkedOut,
      Map<String, String> settings)
      implements Act {
    @Override
    public String description() {
      var pushed = String.join(" ", refspecs).replace(Word.UNKNOWN, "…");
      return "pushes " + (pushed.isEmpty() ? "what git's settings select" : pushed);
    }
  }

  /// Moves a branch with no request. An empty `branch` is the default one.
  record Write(String branch) implements Act {
    @Override
    public String description() {
      return "writes to "
          + (branch.isEmpty() ? "the default branch" : branch.replace(Word.UNKNOWN, "…"));
    }
  }

  /// `surety gate waive`.
  record Waiver(Optional<Path> directory, Word request, boolean namesApprover) implements Act {
    @Override
    public String description() {
      return "issues a waiver for request " + request.quoted();
    }
  }

  /// `surety ticket signoff` in an agent's name.
  record SignOff() implements Act {
    @Override
    public String description() {
      return "signs a ticket off as the main agent";
    }
  }

  /// What is refused whatever the forge and the repository say.
  record Refused(String description, String remedy) implements Act {}
}
