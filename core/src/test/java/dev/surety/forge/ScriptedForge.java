package dev.surety.forge;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// A forge in memory with one request, whose state a test sets.
public final class ScriptedForge implements Forge {
  public static final Project PROJECT =
      new Project(ForgeKind.GITHUB, URI.create("https://forge.example"), "acme/shop");

  public final List<Check> checks = new ArrayList<>(List.of(Check.of("build", "success")));
  public final List<Requirement> required = new ArrayList<>();
  public final List<Obstacle> obstacles = new ArrayList<>();
  public final List<String> approvers = new ArrayList<>();

  /// Each status and merge that was asked for.
  public final List<String> writes = new ArrayList<>();

  public Request.State state = Request.State.OPEN;
  public boolean draft;
  public String author = "author";
  public String description = "Adds a discount.";
  public String head = "a".repeat(40);
  public Runnable onRead = () -> {};
  public Runnable onMerge = () -> state = Request.State.MERGED;

  /// A failure with this HTTP status. Only a server's own fault is temporary.
  public static Runnable failing(int status) {
    return () -> {
      throw new ForgeError(
          "It answered " + status, "Try again.", status, status >= 500 ? Duration.ZERO : null);
    };
  }

  @Override
  public Project project() {
    return PROJECT;
  }

  @Override
  public Request request(int number) {
    onRead.run();
    return new Request(
        number,
        PROJECT.url() + "/pull/" + number,
        state,
        draft,
        author,
        "Discount",
        description,
        head,
        "main",
        Optional.empty(),
        state == Request.State.MERGED ? "c".repeat(40) : "");
  }

  @Override
  public Snapshot snapshot(int number) {
    return new Snapshot(
        request(number), checks, required, obstacles, approvers, MergeMethod.SQUASH);
  }

  @Override
  public boolean merge(int number, String pin, MergeMethod method) {
    writes.add(method.id() + " " + pin);
    onMerge.run();
    return method == MergeMethod.QUEUE;
  }

  @Override
  public String mergeCommand(int number, String pin, MergeMethod method) {
    return "merge " + number + " " + pin;
  }

  @Override
  public void post(String commit, String context, Status status, String text) {
    assertThat(List.of(commit, context)).containsExactly(head, "surety/gate");
    writes.add(status + " " + text);
  }

  @Override
  public List<Integer> openRequestsFrom(String branch) {
    throw new UnsupportedOperationException();
  }

  @Override
  public int openRequest(String branch, String base, String title, String text) {
    throw new UnsupportedOperationException();
  }

  @Override
  public List<Request> openedSince(Instant time) {
    throw new UnsupportedOperationException();
  }

  @Override
  public String comparedWith(int number) {
    throw new UnsupportedOperationException();
  }

  @Override
  public List<Suggestion> suggestions(Request request) {
    throw new UnsupportedOperationException();
  }

  @Override
  public List<Suggestion> suggestionsEverMade(Request request) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void keepComment(int number, String key, String markdown) {
    throw new UnsupportedOperationException();
  }
}
