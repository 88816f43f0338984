package dev.surety.gate.guard;

import dev.surety.base.Scratch;
import dev.surety.base.Sha256;
import dev.surety.base.WholeFile;
import dev.surety.config.Config;
import dev.surety.git.Checkout;
import dev.surety.git.Commit;
import dev.surety.git.Repository;
import dev.surety.rules.Claim;
import dev.surety.rules.Family;
import dev.surety.rules.Finding;
import dev.surety.verify.CurrentWork;
import dev.surety.verify.Submission;
import dev.surety.verify.Verifier;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// One conversation with an agent: how the checkout stood when it began, and which findings the
/// agent has already been shown.
public final class Conversation {
  private record Start(Instant time, Optional<Commit> head, Optional<Commit> files) {}

  private static final Duration KEPT = Duration.ofDays(30);

  private final Repository repository;
  private final Path folder;

  public Conversation(Repository repository, String session) {
    this.repository = repository;
    folder =
        repository
            .stateDirectory()
            .resolve("conversations")
            .resolve(Sha256.of(repository.root() + "\n" + session));
  }

  /// Notes the commit and the uncommitted files, so that the agent is not blamed for them. A
  /// conversation that is resumed keeps its first note.
  public void begin() {
    if (Files.exists(folder.resolve("start"))) {
      return;
    }
    try (var view = repository.writingObjectsTo(folder.resolve("objects"))) {
      var head = view.findCommit("HEAD");
      var files = Checkout.working(view);
      var arguments = new ArrayList<>(List.of("commit-tree", "--no-gpg-sign", files.id()));
      head.ifPresent(commit -> arguments.addAll(List.of("-p", commit.id())));
      var snapshot =
          head.filter(commit -> commit.tree().equals(files.id()))
              .map(Commit::id)
              .orElseGet(() ->
                  view.git()
                      .withOptions("-c", "user.name=Surety", "-c", "user.email=surety@localhost")
                      .run(arguments, "Uncommitted work"));
      var now = repository.host().clock().instant();
      WholeFile.write(
          folder.resolve("start"),
          String.join("\n", now.toString(), head.map(Commit::id).orElse("none"), snapshot));
      forgetOlderThan(now.minus(KEPT));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /// The blocking findings that the agent has neither been shown nor declared in an earlier
  /// message.
  public List<Finding> close(String message, Optional<Path> transcript, Optional<Config> override) {
    try (var objects = Scratch.in(folder);
        var kept = repository.writingObjectsTo(folder.resolve("objects"));
        var view = kept.writingObjectsTo(objects.path())) {
      var claim = Optional.of(new Claim(message));
      var start = noted(view).or(() -> transcript.flatMap(file -> inferred(view, file)));
      var findings =
          start.isPresent()
              ? since(start.get(), view, claim, override)
              : new Verifier(override, List.of())
                  .judge(CurrentWork.choose(view, override), claim)
                  .findings();
      var file = folder.resolve("shown");
      var shown = Files.exists(file) ? Files.readAllLines(file) : List.<String>of();
      var fresh =
          findings.stream()
              .filter(finding ->
                  (finding.blocks() || finding.declared()) && !shown.contains(key(finding)))
              .toList();
      Files.write(
          file,
          fresh.stream().map(Conversation::key).toList(),
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
      return fresh.stream().filter(Finding::blocks).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<Finding> since(
      Start start, Repository view, Optional<Claim> claim, Optional<Config> override) {
    var head = view.findCommit("HEAD");
    var base =
        start.head().isEmpty()
            ? start.head()
            : head.map(commit -> lastByOthers(view, commit, start));
    // After a pull or a switch only the latest work is surely the agent's, and the claim covers
    // more.
    boolean isWhole = base.equals(start.head());
    var config = override.orElseGet(() -> Verifier.configOf(view, base));
    var submission =
        Submission.uncommitted(
            isWhole ? start.files() : base, Checkout.working(view), "this conversation");
    var snapshot = start.files().filter(_ -> !start.files().equals(start.head())).map(Commit::id);
    return new Verifier(Optional.of(config), List.of())
        .judge(submission, claim).findings().stream()
            .filter(finding -> isWhole || finding.family() != Family.CLAIM)
            .filter(finding ->
                finding.subject().isEmpty()
                    || snapshot.filter(id -> id.startsWith(finding.subject())).isEmpty())
            .toList();
  }

  /// Walks back over the commits that were made here during the conversation.
  private static Commit lastByOthers(Repository view, Commit head, Start start) {
    var began = start.time().truncatedTo(ChronoUnit.SECONDS);
    var made =
        view.git()
            .run("log", "--walk-reflogs", "--max-count=1000", "--format=%H %gs", "HEAD", "--")
            .lines()
            .filter(line -> line.matches("\\w+ (commit|revert|cherry-pick).*"))
            .map(line -> line.substring(0, line.indexOf(' ')))
            .collect(Collectors.toSet());
    var commit = head;
    while (!start.head().equals(Optional.of(commit))
        && commit.parents().size() == 1
        && made.contains(commit.id())
        && !commit.time().isBefore(began)) {
      commit = view.commit(commit.parents().getFirst());
    }
    return commit;
  }

  private Optional<Start> noted(Repository view) throws IOException {
    var file = folder.resolve("start");
    var lines = Files.exists(file) ? Files.readAllLines(file) : List.<String>of();
    return lines.size() < 3
        ? Optional.empty()
        : Optional.of(
            new Start(
                Instant.parse(lines.getFirst()),
                view.findCommit(lines.get(1)),
                view.findCommit(lines.get(2))));
  }

  /// For a conversation that began before the hook was installed: the transcript's first time, and
  /// the commit that was checked out then.
  private static Optional<Start> inferred(Repository view, Path transcript) {
    try (var stream = Files.newInputStream(transcript)) {
      var stamp =
          Pattern.compile("\"(?:timestamp|startTime)\":\\s*\"([^\"]+)\"")
              .matcher(new String(stream.readNBytes(1 << 20), StandardCharsets.UTF_8));
      if (!stamp.find()) {
        return Optional.empty();
      }
      var time = OffsetDateTime.parse(stamp.group(1)).toInstant();
      var head =
          view.git()
              .ask(
                  "rev-parse",
                  "--quiet",
                  "--verify",
                  "HEAD@{" + time.truncatedTo(ChronoUnit.SECONDS) + "}")
              .flatMap(view::findCommit);
      return head.map(_ -> new Start(time, head, head));
    } catch (IOException | DateTimeParseException _) {
      return Optional.empty();
    }
  }

  private static String key(Finding finding) {
    return Sha256.of(finding.rule() + "\n" + finding.path() + "\n" + finding.subject());
  }

  private void forgetOlderThan(Instant limit) throws IOException {
    try (var all = Files.newDirectoryStream(folder.resolveSibling(""))) {
      for (var other : all) {
        if (Files.getLastModifiedTime(other).toInstant().isBefore(limit)) {
          Scratch.delete(other);
        }
      }
    }
  }
}
