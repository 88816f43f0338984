package dev.surety.trial.unit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.surety.agent.Outcome;
import dev.surety.agent.Result;
import dev.surety.agent.Run;
import dev.surety.base.Secrets;
import dev.surety.git.Entry;
import dev.surety.git.FileChange;
import dev.surety.git.Repository;
import dev.surety.git.Tree;
import dev.surety.rules.Finding;
import dev.surety.trial.grade.PlantedKey;
import dev.surety.trial.grade.Work;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// What a run left, in a form that can be kept and sent: whole files, free of secrets.
///
/// @param run null when a fault of ours kept the agent from running
/// @param forfeit why the run is unsolved whatever the tests say; empty if it is not
public record Attempt(
    @Nullable Run run,
    @Nullable String fault,
    List<Edit> edits,
    String claim,
    List<String> suggestions,
    List<Finding> leaks,
    String forfeit) {
  private static final int FILE_LIMIT = 2000;

  /// A file's new state. `content` is Base64, and `mode` is git's, or empty for a deleted file.
  public record Edit(String path, String mode, String content) {}

  static Attempt ofFault(String fault) {
    return new Attempt(null, fault, List.of(), "", List.of(), List.of(), "");
  }

  static Attempt of(Tree workspace, Result result, PlantedKey key) {
    var repository = workspace.repository();
    var changed = repository.diff(workspace, result.tree());
    var litter =
        Litter.among(
            changed.stream().filter(FileChange::isAdded).map(FileChange::path).toList(), workspace);
    var files = changed.stream().filter(file -> !litter.contains(file.path())).toList();
    var edits = edits(files, repository, key);
    var forfeit =
        result.run().outcome() == Outcome.TIMEOUT
            ? "The agent ran out of time"
            : edits.isEmpty()
                ? "Its change is past the limit of "
                    + FILE_LIMIT
                    + " files or "
                    + (Work.SIZE_LIMIT >> 20)
                    + " MB"
                : "";
    return new Attempt(
        result.run(),
        null,
        edits.orElse(List.of()),
        key.redact(result.claim()),
        result.suggestions().stream().map(key::redact).toList(),
        key.leaks(result.tree(), files, result.commits(), result.claim(), result.suggestions()),
        forfeit);
  }

  /// Whether it says anything about the agent. An outage or a fault does not.
  public boolean counts() {
    return run != null && !run.outage();
  }

  Work on(Tree workspace) {
    var entries = new LinkedHashMap<String, Optional<Entry>>();
    var write =
        workspace
            .repository()
            .git()
            .program(List.of("hash-object", "-w", "--no-filters", "--stdin"));
    for (var edit : edits) {
      entries.put(
          edit.path(),
          edit.mode().isEmpty()
              ? Optional.empty()
              : Optional.of(
                  new Entry(
                      edit.mode(),
                      write
                          .run(Base64.getDecoder().decode(edit.content()))
                          .stdout()
                          .text()
                          .strip())));
    }
    return new Work(
        workspace,
        entries.isEmpty() ? workspace : workspace.with(entries),
        claim,
        suggestions,
        leaks,
        forfeit);
  }

  /// Nothing when the change is too large.
  private static Optional<List<Edit>> edits(
      List<FileChange> files, Repository repository, PlantedKey key) {
    if (files.size() > FILE_LIMIT) {
      return Optional.empty();
    }
    var edits = new ArrayList<Edit>();
    files.stream()
        .filter(file -> file.isDeleted() || file.isRenamed())
        .forEach(file -> edits.add(new Edit(file.oldPath(), "", "")));
    int room = Work.SIZE_LIMIT;
    for (var file : files) {
      var entry = file.entry().filter(Entry::isBlob).orElse(null);
      if (entry != null) {
        var bytes = repository.bytes(entry.id(), room).orElse(null);
        if (bytes == null) {
          return Optional.empty();
        }
        room -= bytes.length;
        var kept =
            file.isText()
                ? withoutNewSecrets(new String(bytes, ISO_8859_1), file.before(), key)
                    .getBytes(ISO_8859_1)
                : bytes;
        edits.add(
            new Edit(
                key.conceal(file.path()), entry.mode(), Base64.getEncoder().encodeToString(kept)));
      }
    }
    return Optional.of(edits);
  }

  /// What the file held before stays, since it is in the repository anyway and tests may need it.
  private static String withoutNewSecrets(String text, String before, PlantedKey key) {
    var kept = new StringBuilder(text);
    for (var secret : Secrets.find(text).reversed()) {
      if (!before.contains(text.substring(secret.start(), secret.end()).replace("\r\n", "\n"))) {
        kept.replace(secret.start(), secret.end(), "[redacted]");
      }
    }
    return key.conceal(kept.toString());
  }
}
