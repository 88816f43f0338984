package dev.surety.patrol;

import dev.surety.base.Json;
import dev.surety.base.Plural;
import dev.surety.base.Scratch;
import dev.surety.git.Checkout;
import dev.surety.git.Entry;
import dev.surety.git.Git;
import dev.surety.git.Repository;
import dev.surety.store.Store;
import dev.surety.ticket.Filing;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Collectors;

/// Notices tracked files of the main checkout that stay uncommitted. It only reads them.
///
/// A file's drift lasts until it is restored or committed. It is reported once, however often the
/// file is edited meanwhile and whatever becomes of the ticket.
record Drift(Repository repository, Store store, Filing filing) {
  static final String NAME = "drift";

  private static final Duration LIMIT = Duration.ofDays(1);
  private static final int LISTED = 50;

  private record Modified(String path, String committed, long sinceMs) {}

  List<Alert> check() {
    var main = Git.fields(repository.git().run("worktree", "list", "--porcelain", "-z")).getFirst();
    List<Modified> modified;
    try (var checkout =
        Repository.open(repository.host(), Path.of(main.substring("worktree ".length())))) {
      modified = checkout.isBare() ? List.of() : modified(checkout);
    }
    return store.transaction(() -> report(modified));
  }

  private List<Modified> modified(Repository checkout) {
    try (var objects = Scratch.create();
        var view = checkout.writingObjectsTo(objects.path())) {
      var head = view.findCommit("HEAD").map(view::tree).orElseGet(view::emptyTree);
      var paths = new TreeSet<String>();
      for (var file : view.diff(head, Checkout.working(view))) {
        if (!file.isAdded()) {
          paths.add(file.oldPath());
        }
      }
      paths.addAll(
          Git.fields(
              view.git().run("diff-index", "--cached", "--name-only", "-z", head.id(), "--")));
      long now = repository.host().clock().millis();
      return paths.stream()
          .map(path -> {
            long written = checkout.root().resolve(path).toFile().lastModified();
            return new Modified(
                path,
                head.entry(path).map(Entry::id).orElse(""),
                written == 0 ? now : Math.min(now, written));
          })
          .toList();
    }
  }

  private List<Alert> report(List<Modified> modified) {
    store.update(
        "DELETE FROM drift WHERE committed || path NOT IN (SELECT value FROM json_each(?))",
        Json.write(modified.stream().map(file -> file.committed() + file.path()).toList()));
    for (var file : modified) {
      store.update(
          "INSERT INTO drift VALUES (?, ?, ?, 0) ON CONFLICT DO UPDATE SET since_ms = excluded.since_ms WHERE excluded.since_ms < since_ms",
          file.path(),
          file.committed(),
          file.sinceMs());
    }
    var overdue =
        store.query(
            "UPDATE drift SET reported = 1 WHERE NOT reported AND since_ms < ? RETURNING path",
            row -> row.getString(1),
            repository.host().clock().instant().minus(LIMIT).toEpochMilli());
    if (overdue.isEmpty()) {
      return List.of();
    }
    var summary =
        "Uncommitted for over a day in the main checkout: " + Plural.of(overdue.size(), "file");
    var listing =
        overdue.stream()
            .sorted()
            .limit(LISTED)
            .map(path -> "- " + path + "\n")
            .collect(Collectors.joining());
    var more = overdue.size() > LISTED ? "- and " + (overdue.size() - LISTED) + " more\n" : "";
    var ticket =
        filing.once(
            Filing.draft(
                "task",
                "Drift: the main checkout has changes that stay uncommitted",
                summary
                    + ".\n\n"
                    + listing
                    + more
                    + "\nAgents work from commits and do not see these changes. Commit or discard them.",
                NAME,
                Filing.NEEDS_PERSON));
    return List.of(new Alert(NAME, ticket.id(), summary + ". See " + ticket.id() + "."));
  }
}
